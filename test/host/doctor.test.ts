import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject } from 'vitest'
import type { Host } from '../../scripts/dsh/host.ts'
import { TESTED_HOSTS } from '../../src/cli/doctor/examine.ts'
import { runCommand } from '../support/command.ts'
import { hostName, test } from '../support/host.ts'

const inProfile = (host: Host, path: string, profile = 'web') => join(host.home, 'profiles', profile, path)
const read = (path: string) => readFileSync(path, 'utf8')

async function doctor(host: Host, ...args: string[]) {
  const { code, stdout, stderr } = await runCommand(host, ['doctor', '--json', ...args])
  expect(stdout, stderr).not.toBe('')
  const report = JSON.parse(stdout)
  const problems = report.profiles.flatMap((profile: { problems: object[] }) => profile.problems)
  const found = problems.flatMap(({ id, severity }: Record<string, string>) => (severity === 'note' ? [] : id))
  return { code, found, ...report }
}

async function expectLoaded(host: Host) {
  const { stdout } = await host.dsh(['--profile', 'web', '--dump-config'])
  expect(stdout).toContain('name: dsh-live-ui')
  expect(existsSync(inProfile(host, 'node_modules/dsh-live-ui/dist/client.js'))).toBe(true)
}

test('a sound home is clean, and is not written to', async ({ ownHost }) => {
  const { host } = await ownHost()
  const listing = () => readdirSync(host.home, { recursive: true })
  const before = listing()
  const { code, stdout } = await runCommand(host, ['doctor'])
  expect(stdout).toContain(`Home: ${host.home}\nHost: dsh ${host.version}\n`)
  expect(stdout).toMatch(/Profile web \(in use\): dsh-live-ui \d[^]*No problems/)
  expect(code).toBe(0)
  expect(listing()).toEqual(before)
  expect(TESTED_HOSTS).toContain(host.version)
})

test('what an upgrade dropped is put back, and all else in the files is kept', async ({ ownHost }) => {
  const { host } = await ownHost()
  const [manifest, patch] = [inProfile(host, 'package.json'), inProfile(host, 'cordis.patch.yml')]
  const { dsh, dependencies, ...rest } = JSON.parse(read(manifest))
  const print = (fields: object) =>
    `${JSON.stringify({ 备注: 'mine', ...fields, ...rest }, null, '\t')}\n`.replaceAll('\n', '\r\n')
  const dropped = { profile: { bundles: dsh.profile.bundles.slice(0, -1) } }
  const broken = print({ dsh: dropped, dependencies: {}, pnpm: { overrides: { ...dependencies, other: '1.0.0' } } })
  const rows = (disabled: boolean) =>
    `# Mine.\r\n- id: live-ui\r\n  disabled: ${disabled} # for now\r\n  config: { cdn: 'off' }\r\n`
  writeFileSync(manifest, broken)
  writeFileSync(patch, rows(true))
  for (const path of ['node_modules', 'pnpm-lock.yaml']) rmSync(inProfile(host, path), { recursive: true })

  const found = ['not-in-dependencies', 'not-in-bundles', 'leftover-override', 'not-installed', 'disabled']
  expect(await doctor(host)).toMatchObject({ code: 1, found })
  const fixed = await doctor(host, '--fix')
  expect(fixed).toMatchObject({ code: 0, found: [], attempts: [{ profile: 'web', problems: found }] })
  expect(read(manifest)).toBe(print({ dsh, dependencies, pnpm: { overrides: { other: '1.0.0' } } }))
  expect(read(patch)).toBe(rows(false))
  expect(read(join(fixed.attempts[0].backup, 'profiles/web/package.json'))).toBe(broken)
  await expectLoaded(host)
})

test('a stale link is replaced, and a failed install changes nothing', async ({ ownHost }) => {
  const { host } = await ownHost()
  const [manifest, installed] = [inProfile(host, 'package.json'), inProfile(host, 'node_modules/dsh-live-ui')]
  rmSync(installed, { recursive: true })
  symlinkSync(join(host.root, 'moved'), installed)
  expect(await doctor(host, '--fix')).toMatchObject({ code: 0, attempts: [{ problems: ['stale-link'] }] })
  await expectLoaded(host)

  const lost = read(manifest).replace(inject('plugin'), join(host.root, 'gone.tgz'))
  writeFileSync(manifest, lost)
  writeFileSync(join(host.workspace, 'bad.tgz'), 'not an archive')
  const failed = await doctor(host, '--fix', '--from', 'bad.tgz')
  expect(failed).toMatchObject({ code: 1, found: ['source-gone'], attempts: [{ failure: expect.stringContaining('pnpm') }] })
  expect(read(manifest)).toBe(lost)
  await expectLoaded(host)
})

test('a plugin in another profile is added to the one in use', async ({ ownHost }) => {
  const { host } = await ownHost({ profiles: ['headless'] })
  expect(await doctor(host, '--profile', 'headless')).toMatchObject({ code: 0 })
  expect(await doctor(host, '--fix')).toMatchObject({ code: 0, attempts: [{ profile: 'web', problems: ['other-profile'] }] })
  await expectLoaded(host)
})

test('a rival for the fence, a preset that drops the prompt and a bad setting are named', async ({ ownHost }) => {
  const { host } = await ownHost()
  const rival = join(host.root, 'rival')
  mkdirSync(rival)
  const manifest = {
    name: 'rival',
    version: '1.0.0',
    exports: { './client': './client.js' },
    dsh: { bundle: { patch: './patch.yml' } },
  }
  writeFileSync(join(rival, 'package.json'), JSON.stringify(manifest))
  writeFileSync(join(rival, 'client.js'), 'claim("ui4a/tsx")')
  writeFileSync(join(rival, 'patch.yml'), '- insert: [{ id: its-row, name: rival }]')
  await host.addPlugin(rival)

  const preset = { id: 'agent-preset-registry', config: { default: 'standard', selectedDefault: 'minimal' } }
  if (hostName === 'oldest') writeFileSync(join(host.home, 'settings.yaml'), 'agent-presets:\n  default: minimal\n')
  host.patch([{ id: 'live-ui', config: { exec: 'maybe' } }, ...(hostName === 'current' ? [preset] : [])])
  const found = ['bad-setting', 'fence-claimed', 'prompt-dropped']
  expect(await doctor(host, '--fix')).toMatchObject({ code: 1, found, attempts: [] })

  rmSync(join(host.home, 'settings.yaml'), { force: true })
  host.patch([{ id: 'its-row', disabled: true }])
  expect(await doctor(host)).toMatchObject({ code: 0 })
})
