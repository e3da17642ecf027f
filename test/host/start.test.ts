import { existsSync } from 'node:fs'
import { expect, inject, onTestFinished } from 'vitest'
import { launch } from '../../scripts/dsh/process.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { pathWithDsh } from '../support/command.ts'
import { hostName, test, until } from '../support/host.ts'
import { openUi } from '../support/ui.ts'

test('npm start replays a card that can be used, and a patch that keeps its state', async ({ browser }) => {
  // The oldest host stands for a dsh that the user already has.
  const PATH = hostName === 'oldest' ? pathWithDsh(inject('runFolder'), inject('dsh').command) : process.env.PATH
  const env = { ...process.env, PATH, DEEPSEEK_API_KEY: '', DSH_LIVE_UI_PACKED: inject('plugin') }
  const start = launch([process.execPath, '--import', 'tsx', 'scripts/start.ts'], { cwd: PACKAGE_ROOT, env })
  const stop = () => (start.child.kill('SIGINT'), start.ended)
  onTestFinished(async () => void (await stop()))

  const printed = await until('the welcome', () => start.output.stdout.includes('Ctrl+C') && start.output.stdout, 180_000).catch(
    () => expect.fail(start.output.stderr),
  )
  expect(printed).toContain('replay model')
  if (hostName === 'oldest') expect(printed).toContain(`dsh ${inject('dsh').version} is running`)
  const workspace = printed.match(/^Workspace: (.+?)(?: \(.*)?$/m)![1]!
  const url = printed.match(/http:\S+/)![0]
  const ui = await openUi(browser, { url, workspace, opensWorkspace: !printed.includes('choose it'), log: printed })
  onTestFinished(ui.close)
  await ui.findInAnyFrame('Replay model (no API key)')

  await ui.send('我们玩个游戏吧')
  await (await ui.findInAnyFrame({ selector: '[aria-label="Column 4: empty"]' })).click()
  await ui.findInAnyFrame('You can also ask for')
  await ui.findInAnyFrame({ selector: '[aria-label^="Column 4: you"]' })
  await ui.findInAnyFrame(/^The computer took column \d\.$/)

  await ui.idle()
  await ui.send('make it green')
  await ui.findInAnyFrame(/^Changed \w+ · version 2$/)
  await ui.findInAnyFrame({ selector: '.bg-chart-6' })
  await ui.findInAnyFrame({ selector: '[aria-label^="Column 4: you"]' })

  expect((await stop()).code).toBe(0)
  expect(existsSync(workspace)).toBe(false)
})
