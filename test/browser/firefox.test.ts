// Cards in the machine's own Firefox, driven over WebDriver BiDi: streaming, isolation and an endless loop.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { firefox } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { openCardPage } from '../support/cardPage.ts'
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

test.skipIf(!executablePath && !process.env.CI)('Firefox streams a card, confines it, and stops an endless loop', async () => {
  const outside = await startOutside()
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs: OFFLINE })
  const cards = await openCardPage(browser, {
    context: { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null },
  })
  onTestFinished(() => cards.close().then(() => browser.close()))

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
  const from = source.indexOf('<p>')
  const frame = await cards.show(source.slice(0, from), 'streaming')
  await frame.getByText('count-0').click()
  await cards.stream(source, { from })
  await frame.getByText('tail-shut,shut').waitFor()
  expect(await frame.getByText('count-1').evaluate(node => getComputedStyle(node).paddingLeft)).toBe('16px')

  await cards.show('export default function Card() {\n  while (true) {}\n  return null\n}', 'complete', 'loop')
  expect((await cards.view('loop')).fault).toMatchObject({ kind: 'hang', position: { line: 2 } })
  await frame.getByText('count-1').click()
  await frame.getByText('count-2').waitFor()
  expect(outside.hits).toEqual([])
})
