// What the adapters take from a host. When an installed host stops offering one of these, this test names it.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject } from 'vitest'
import { hostName, test, until } from '../support/host.ts'

const members = (service, names) => names.split(' ').map(name => `${service}.${name}`)

const NODE = {
  both: [
    ...members('systemPrompt', 'variable section context'),
    ...members('fs', 'resolve contains stat listDir readBytes readText writeText processPath withLock'),
    'skills.register',
    'tools.register',
    'attachments.saveImage',
    'llm.resolveModelInfo',
    'sessions.get',
    'agents.get',
    'sandboxPolicy.resolve',
    'shell.resolve',
    'llm.stream',
    'web.search',
    'agentDefaultModel.currentSelection',
    'dshHomePath',
  ],
  current: ['shell.execute', 'connection.fetch.register'],
  oldest: ['shell.run', 'shell.start', 'connection.rpc.handle', 'settings.register'],
}

const PAGE = {
  both: [
    ...members('slots', 'inject register entries subscribe'),
    ...members('locale', 'getSnapshot subscribe'),
    'sessions.binding',
    'connection.rpc.call',
  ],
  current: ['configForms.get', 'sidebarRight.openTab', 'sidebarRightTabs.register'],
  oldest: ['settingsScope.bind', 'workspaces.openPath'],
}

const SLOTS = {
  both: ['conversation.chat.node', 'conversation.session.header.utilities', 'shell.overlay'],
  current: ['sidebar.right.pane.tab'],
  oldest: [],
}

const expected = table => [...table.both, ...table[hostName]]

/** Source of a function that lists the paths which are not functions on a context. */
const MISSING = `(ctx, paths) => paths.filter(path => {
  const [service, ...rest] = path.split('.')
  return typeof rest.reduce((found, name) => found?.[name], ctx.get(service)) !== 'function'
})`

function writeProbe() {
  const folder = join(mkdtempSync(join(inject('runFolder'), 'probe-')), 'probe')
  const report = join(folder, '..', 'missing.json')
  mkdirSync(folder)
  const files = {
    'package.json': JSON.stringify({
      name: 'probe',
      version: '1.0.0',
      type: 'module',
      exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
      dsh: { bundle: { patch: './patch.yml' }, client: { platform: 'web', inject: [] } },
    }),
    'patch.yml': '- insert: [{ id: probe, name: probe }]',
    'index.js': `import { writeFileSync } from 'node:fs'
export const apply = ctx => void ctx.on('session/event', () => writeFileSync(${JSON.stringify(report)}, JSON.stringify((${MISSING})(ctx, ${JSON.stringify(expected(NODE))}))))`,
    'client.js': `window.__ModuleLoader__.load({ id: 'probe', factory: () => ({ apply(ctx) { window.probe = { ctx, missing: ${MISSING} } } }) })`,
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  return { folder, report }
}

test('the host offers every service, slot and token that the plugin uses', async ({ ownStage }) => {
  const { folder, report } = writeProbe()
  const stage = await ownStage({ plugins: [folder] })
  await stage.play('```sh\nls\n```')
  await until('the probe', () => existsSync(report))
  expect(JSON.parse(readFileSync(report, 'utf8')), 'missing from the node half').toEqual([])

  const { page } = stage
  expect(await page.evaluate(paths => probe.missing(probe.ctx, paths), expected(PAGE)), 'missing from the page').toEqual([])
  expect(
    await page.evaluate(names => names.filter(name => !probe.ctx.get('slots').spec(name)), expected(SLOTS)),
    'undeclared slots',
  ).toEqual([])

  const row = page.locator('[data-chat-flow-kind=assistant-step]')
  expect(await row.getAttribute('data-chat-flow-key')).toMatch(/1:1$/)
  await expect.poll(() => row.locator('.md-code-block').textContent()).toMatch(/^sh/i)
  const tokens = ['bg-base', 'bg-layer-1', 'label-primary', 'border-l2', 'state-business-primary', 'button-primary-fill']
  const unset = names => names.filter(name => !getComputedStyle(document.body).getPropertyValue(`--dsw-alias-${name}`))
  expect(await page.evaluate(unset, tokens), 'tokens that are not set').toEqual([])
})
