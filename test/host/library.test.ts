// The example in docs/services.md, built as another team would build it: against the packed package.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject } from 'vitest'
import { run } from '../../scripts/dsh/process.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { test } from '../support/host.ts'

const COMPILER_OPTIONS = { strict: true, module: 'nodenext', target: 'es2022', types: ['node'], skipLibCheck: false }
const MANIFEST = { name: 'journal', version: '1.0.0', type: 'module', exports: { '.': './journal.js' } }

async function buildExample() {
  const folder = mkdtempSync(join(inject('runFolder'), 'journal-'))
  const put = (name: string, text: string) => writeFileSync(join(folder, name), text)
  const page = readFileSync(join(PACKAGE_ROOT, 'docs/services.md'), 'utf8')
  for (const [, name, code] of page.matchAll(/^```ts\n\/\/ (\S+)\n([^]*?)^```$/gm)) put(name!, code!)
  put('package.json', JSON.stringify({ ...MANIFEST, dsh: { bundle: { patch: './cordis.patch.yml' } } }))
  put('cordis.patch.yml', JSON.stringify([{ insert: [{ id: 'journal', name: 'journal' }] }]))
  put('tsconfig.json', JSON.stringify({ compilerOptions: COMPILER_OPTIONS }))

  const installed = join(folder, 'node_modules/dsh-live-ui')
  mkdirSync(installed, { recursive: true })
  await run(['tar', '-xzf', inject('plugin'), '-C', installed, '--strip-components=1'])
  for (const name of ['effect', '@types'])
    symlinkSync(realpathSync(join(PACKAGE_ROOT, 'node_modules', name)), join(folder, 'node_modules', name))
  await run([join(PACKAGE_ROOT, 'node_modules/.bin/tsc')], { cwd: folder })
  return folder
}

test("the docs' plugin compiles, passes its own test, and works in the host", async ({ ownHost }) => {
  const folder = await buildExample()
  const tested = await run([process.execPath, '--test', '--test-reporter=tap', 'journal.test.js'], { cwd: folder })
  expect(tested.stdout).toContain('# pass 1')

  const { host, model } = await ownHost({ profiles: ['headless'], plugins: [folder] })
  model.script('I counted the tides.')
  model.onSide(({ system, user }) => (system.includes('Sum this up') ? `Summary of: ${user.join()}` : undefined))
  const { code, stderr } = await host.headless('count the tides')
  expect(code, stderr).toBe(0)
  expect(model.turns[0]?.system).toContain('JOURNAL.md lists what earlier turns did.')
  expect(readFileSync(join(host.workspace, 'JOURNAL.md'), 'utf8')).toBe('- Summary of: I counted the tides.\n')
})
