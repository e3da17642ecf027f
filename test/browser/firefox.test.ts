// Cards in the machine's own Firefox. Puppeteer drives it, since Playwright needs a build of its own.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import * as Effect from 'effect/Effect'
import { launch } from 'puppeteer-core'
import { expect, test } from 'vitest'
import { until } from '../../scripts/dsh/wait.ts'
import { startPreview } from '../../src/cli/preview/server.ts'
import { inlineSource } from '../../src/contract/source.ts'
import { startOutside } from '../support/outside.ts'

const executablePath = ['firefox-esr', 'firefox']
  .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name)))
  .find(path => existsSync(path))

/** All but loopback goes to a proxy that is not there, so Firefox calls nobody. */
const OFFLINE = Object.fromEntries([
  ['network.proxy.type', 1],
  ['network.dns.disabled', true],
  ...['http', 'ssl'].flatMap(scheme => [
    [`network.proxy.${scheme}`, '127.0.0.1'],
    [`network.proxy.${scheme}_port`, 9],
  ]),
])

async function useCards(browser, url) {
  const outside = await startOutside()
  const page = await browser.newPage()
  await page.goto(url)
  const give = (id, text, phase) =>
    page.evaluate((name, next) => liveUi.card(name).setSource(next), id, inlineSource(text, phase))
  const inner = () => page.mainFrame().childFrames()[0]?.childFrames()[0]
  const see = text =>
    until(text, () =>
      inner()
        ?.evaluate(part => document.body.innerText.includes(part), text)
        .catch(() => false),
    )
  // The first card's button is in the page's corner.
  const click = () =>
    until('the frame to have its height', () => page.evaluate(() => liveUi.card('first').view.get().height > 40)).then(() =>
      page.mouse.click(20, 20),
    )

  const source = `export default function Card() {
  const [n, setN] = useState(0)
  const [seen, setSeen] = useState("")
  const attempt = async work => { try { await work(); return "open" } catch { return "shut" } }
  const reach = () => Promise.all([() => top.document.title, () => fetch("${outside.url}/fetch", { mode: "no-cors" })].map(attempt))
  return <div>
    <button className="p-4" onClick={() => { setN(n + 1); reach().then(all => setSeen(all.join())) }}>{"count-" + n}</button>
    <p>{"tail-" + seen}</p><img alt="" src="${outside.url}/image" />
  </div>
}`
  await give('first', source.slice(0, source.indexOf('<p>')), 'streaming')
  await see('count-0')
  await click()
  await see('count-1')
  await give('first', source, 'complete')
  await see('tail-shut,shut')
  expect(await inner().$eval('button', node => getComputedStyle(node).paddingLeft)).toBe('16px')

  await give('loop', 'export default function Card() {\n  while (true) {}\n  return null\n}', 'complete')
  const fault = await until('the error', () => page.evaluate(() => liveUi.card('loop').view.get().fault))
  expect(fault).toMatchObject({ kind: 'hang', position: { line: 2 } })
  await click()
  await see('count-2')
  expect(outside.hits).toEqual([])
}

test.skipIf(!executablePath && !process.env.CI)('Firefox streams a card, confines it, and stops an endless loop', async () => {
  const browser = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox: OFFLINE, timeout: 120_000 })
  const run = Effect.flatMap(startPreview(), ({ url }) => Effect.promise(() => useCards(browser, url)))
  await Effect.runPromise(Effect.scoped(run)).finally(() => browser.close())
})
