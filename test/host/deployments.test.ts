// The ways in which people run dsh, each on loopback.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { launchChromium } from '../../src/checker/browser/chromium.ts'
import { ReadAsset } from '../../src/contract/calls/assets.ts'
import { hostName, reply, test, tiny, told, tool, until } from '../support/host.ts'
import { startProxy } from '../support/proxy.ts'
import { openUi } from '../support/ui.ts'

const ROW = { id: 'live-ui', config: { cdn: 'off' } }

/** It needs a library, the store and a file, so every kind of call is made. */
const BUSY = `import { Check } from "lucide-react"
import { readdir } from "$dsh/fs"
import { usePersistedState } from "$dsh/state"
export default function Card() {
  const [n, setN] = usePersistedState("n", 0)
  const [id, setId] = useState("")
  const go = () => readdir(".").then(() => navigator.clipboard.writeText("copied")).then(() => { setN(n + 1); setId(crypto.randomUUID()) })
  return <button onClick={go}><Check />{"count-" + n + " id-" + id.length}</button>
}`

async function useBusyCard(ui, model) {
  model.script(reply(BUSY))
  await ui.send('show me')
  await model.drained()
  await ui.idle()
  await (await ui.findInAnyFrame('count-0 id-0')).click()
  await ui.findInAnyFrame('count-1 id-36')
}

// dsh 0.1.0 itself asks for everything from the root of the origin.
test.skipIf(hostName === 'oldest')('behind a proxy with a path prefix', async ({ browser, ownHost }) => {
  const { host, model } = await ownHost()
  const proxy = await startProxy(await host.start(), '/tools/dsh')
  const ui = await openUi(browser, host, { url: proxy.url })
  onTestFinished(ui.close)
  await useBusyCard(ui, model)
  expect(proxy.strays.filter(path => path.includes('live-ui'))).toEqual([])
})

// dsh 0.1.0 itself needs crypto.randomUUID for every call, which such a page lacks.
test.skipIf(hostName === 'oldest')('over plain http, where the page is no secure context', async ({ ownHost }) => {
  const { host, model } = await ownHost()
  const url = new URL(await host.start({ args: ['--trusted-host', 'dsh.test'] }))
  const browser = await launchChromium({
    args: ['--host-resolver-rules=MAP dsh.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  })
  onTestFinished(() => browser.close())
  const ui = await openUi(browser, host, { url: url.href.replace('127.0.0.1', 'dsh.test') })
  expect(await ui.page.evaluate(() => isSecureContext)).toBe(false)
  await useBusyCard(ui, model)
})

test('in the minimal preset, a dictated card renders', async ({ browser, ownHost }) => {
  const id = hostName === 'current' ? 'agent-preset-registry' : 'agent-presets'
  const { host, model } = await ownHost({ patch: [{ id, config: { default: 'minimal' } }] })
  await host.start()
  const ui = await openUi(browser, host)
  onTestFinished(ui.close)
  await useBusyCard(ui, model)
  expect(model.turns[0].tools).not.toContain('skill')
})

test('in code mode, the model is taught, and a canvas opens when its write lands', async ({ ownStage }) => {
  const preset = hostName === 'current' ? [{ id: 'agent-preset-registry', config: { default: 'ptc' } }] : []
  const stage = await ownStage({ env: hostName === 'current' ? {} : { DSH_TOOLS_MODE: 'code' }, patch: preset })
  const write = { file_path: '.dsh/ui4a/canvases/coded.ui4a.tsx', content: tiny('coded') }
  await stage.play(
    tool('run_code', { code: `await tools.write(${JSON.stringify(write)})`, description: 'Write' }),
    reply(tiny('inline')),
  )
  expect([stage.turns[0].tools, told(stage.turns[0])]).toEqual([['run_code'], expect.stringContaining('ui4a/tsx')])
  await stage.see('coded-42')
  await stage.see('inline-42')
})

test('disabled and enabled while dsh runs, and with nothing loaded before the first card', async ({ ownStage }) => {
  const stage = await ownStage()
  const { host, page } = stage
  const asked = []
  page.on('request', request => asked.push(request.postData() ?? ''))
  const loads = () => asked.some(body => body.includes(ReadAsset.name))
  await stage.ui.reload()
  await stage.play('Only prose.')
  expect(loads()).toBe(false)
  await useBusyCard(stage.ui, stage.model)
  expect(loads()).toBe(true)

  for (const [disabled, shown] of [
    [true, 'usePersistedState("n", 0)'],
    [false, 'count-1 id-0'],
  ]) {
    host.patch([{ ...ROW, disabled }])
    await until(
      shown,
      () =>
        stage.ui
          .reload()
          .then(() => stage.see(shown, 8000))
          .catch(() => false),
      90_000,
    )
  }
})

test('through a restart under an open page, disabling, enabling and uninstalling', async ({ ownStage }) => {
  const stage = await ownStage()
  const { host, ui } = stage
  await useBusyCard(ui, stage.model)

  // The wheel of 0.2.1 dates its own plugins by its start. Told that all have changed, its page goes blank, with or without ours.
  await stage.page.route('**/plugins/events', route => route.abort())
  await stage.restartHost()
  await until('a click that reaches the new host', async () => {
    const [button] = await ui.findAllInAnyFrame('count-1 id-36')
    await button?.click()
    return stage.see('count-2 id-36', 3000).catch(() => false)
  })
  // A broken card leaves a notice in the chat's log, which must open without the plugin too.
  await stage.play(reply('export default () => <a[0] />'), reply(tiny('fixed')))
  await stage.see('fixed-42')

  const switchTo = async disabled => {
    await host.stop()
    host.patch([{ ...ROW, disabled }])
    await stage.restart()
  }
  await switchTo(true)
  await stage.see('usePersistedState("n", 0)')
  expect(await stage.page.locator('iframe').count()).toBe(0)
  await switchTo(false)
  await stage.see('count-2 id-0')

  await host.stop()
  writeFileSync(join(host.home, 'profiles/web/cordis.patch.yml'), '[]')
  expect(await host.dsh(['plugin', '--profile', 'web', 'remove', 'dsh-live-ui'])).toMatchObject({ code: 0 })
  await stage.restart()
  await stage.see('usePersistedState("n", 0)')
  await stage.play('Still here.')
  await stage.see('Still here.')
  // On 0.2.1 a chat's log keeps the prompt that it began with.
  await ui.newChat()
  // The patch file that was emptied also held that its welcome had been read.
  if (hostName === 'current') await stage.button('Continue').click()
  await stage.play('A new chat.')
  expect(stage.turns.at(-1).system).not.toContain('ui4a/tsx')
})
