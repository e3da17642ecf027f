import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { examine } from '../../../src/cli/doctor/examine.ts'

const MANIFEST = JSON.stringify({ dependencies: { 'dsh-live-ui': '^0.1.0' }, dsh: { profile: { bundles: ['dsh-live-ui'] } } })
const PLUGIN = 'profiles/web/node_modules/dsh-live-ui'
const HOST = 'profiles/node_modules/@deepseek-ai/dsh/package.json'
const SOUND = {
  'profiles/web/package.json': MANIFEST,
  [`${PLUGIN}/dist/index.js`]: '',
  [`${PLUGIN}/dist/client.js`]: '',
  [`${PLUGIN}/cordis.patch.yml`]: '',
}

/** A sound home with those files changed, and no dsh to ask. */
function examineHome(changes: Record<string, string | undefined>, profile?: string, program = 'no-dsh') {
  const home = mkdtempSync(join(tmpdir(), 'doctor-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  for (const [path, text] of Object.entries({ ...SOUND, ...changes })) {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    if (text !== undefined) writeFileSync(join(home, path), text, { mode: 0o755 })
  }
  return examine({ dsh: { home, program: join(home, program) }, profile })
}

const persona = "- { name: '@deepseek-ai/dsh-persona', config: { complete: true } }"

test.each<[string, Record<string, string | undefined>]>([
  ['', { 'profiles/web/cordis.patch.yml': '\uFEFF# Mine.\r\n- id: live-ui\r\n  config: { exec: !!js process.env.EXEC }\r\n' }],
  ['', { [HOST]: '{ "version": "0.1.0" }' }],
  ['', { [HOST]: '{ "version": "0.1.0-rc.10" }' }],
  ['host-too-old', { [HOST]: '{ "version": "0.1.0-rc.7" }' }],
  ['unreadable', { 'profiles/web/package.json': '{' }],
  ['unreadable', { 'profiles/web/cordis.patch.yml': 'id: live-ui' }],
  ['byte-order-mark', { 'profiles/web/package.json': `\uFEFF${MANIFEST}` }],
  ['incomplete', { [`${PLUGIN}/dist/client.js`]: undefined }],
  ['leftover-override', { 'profiles/web/pnpm-workspace.yaml': 'overrides:\n  dsh-live-ui@0: 0.0.1\n' }],
  ['inserted-twice', { 'profiles/web/cordis.patch.yml': '- insert: [{ id: mine, name: dsh-live-ui }]' }],
  ['disabled', { 'cordis.patch.yml': '- { id: live-ui, disabled: true }' }],
  ['disabled', { 'cordis.patch.yml': '\uFEFF- id: live-ui\n  disabled: true\n' }],
  ['other-profile', { 'profiles/desktop/package.json': '{}' }],
  ['prompt-dropped', { 'settings.yaml': 'agent-presets: { default: mine }', '.agent-presets/mine/agent.cordis.yml': persona }],
])('finds "%s" (%#)', async (id, changes) => {
  const { host, profiles } = await examineHome(changes)
  const found = [host, ...profiles].flatMap(({ problems }) => problems).filter(({ severity }) => severity !== 'note')
  expect(found.map(problem => problem.id).join()).toBe(id)
})

test('what could not be checked without dsh is named', async () => {
  expect((await examineHome({})).skipped).toEqual([{ what: expect.any(String), why: expect.stringContaining('was not found') }])
})

test('a healthy desktop profile is not called broken, though dsh refuses its name', async () => {
  const desktop = Object.entries(SOUND).map(([path, text]) => [path.replace('/web/', '/desktop/'), text])
  const dsh = `#!/bin/sh
[ "$1" = --version ] && exec echo 0.2.1-rc.2
echo 'error: profile "desktop" is managed exclusively by the Electron application' >&2; exit 1`
  const { profiles, skipped } = await examineHome({ ...Object.fromEntries(desktop), dsh }, 'desktop', 'dsh')
  expect(profiles.map(({ problems }) => problems.filter(({ severity }) => severity !== 'note'))).toEqual([[]])
  expect(skipped).toEqual([{ what: expect.stringContaining('"desktop"'), why: expect.stringContaining('Desktop application') }])
})

test('a mistyped profile is refused, and not offered a fix', async () => {
  await expect(examineHome({}, 'wbe')).rejects.toThrow('has no profile "wbe". It has: web.')
})
