// dsh in the machine's own Firefox.
import { expect } from 'vitest'
import { launchFirefox, skipsFirefox } from '../support/firefox.ts'
import { fence, hostName, pause, test, until } from '../support/host.ts'
import { startOutside } from '../support/outside.ts'
import { openUi } from '../support/ui.ts'

const probe = outside => `export default function Card() {
  const [n, setN] = useState(0)
  const [seen, setSeen] = useState("")
  const attempt = async work => { try { await work(); return "open" } catch { return "shut" } }
  const reach = () => Promise.all([() => top.document.title, () => fetch("${outside}/fetch", { mode: "no-cors" })].map(attempt))
  useEffect(() => {
    window.drawn = window.ticks = 0
    const draw = () => { drawn++; requestAnimationFrame(draw) }
    draw()
    setInterval(() => ticks++, 100)
  }, [])
  return <div>
    <button className="p-4" onClick={() => { setN(n + 1); reach().then(all => setSeen(all.join())) }}>{"count-" + n}</button>
    ${pause('half')}<p>{"tail-" + seen}</p><img alt="" src="${outside}/image" />
  </div>
}`
const LOOP = 'export default function Card() {\n  while (true) {}\n  return null\n}'

const isSkipped = hostName === 'oldest' || skipsFirefox

test.skipIf(isSkipped)(
  'Firefox streams a card, confines it, stops an endless loop, and parks it',
  async ({ browser, ownHost }) => {
    const outside = await startOutside()
    const { host, model } = await ownHost({ settings: { repairRounds: 0 } })
    await host.start()
    // Past the welcome notice.
    await (await openUi(browser, host)).close()
    const firefox = await launchFirefox()
    const page = await firefox.newPage()
    page.setDefaultTimeout(90_000)
    await page.setViewport({ width: 1200, height: 900 })
    await page.goto(host.url)

    const inner = () => page.mainFrame().childFrames()[0]?.childFrames()[0]
    const see = (text, frame = inner) =>
      until(text, () =>
        frame()
          ?.evaluate(part => document.body.innerText.includes(part), text)
          .catch(() => false),
      )
    // The first card's button is in its corner.
    async function click() {
      await page.waitForFunction(() => document.querySelector('.lui-stage iframe').offsetHeight > 40)
      await page.locator('.lui-stage iframe').click({ offset: { x: 20, y: 20 } })
    }

    model.script(`${fence(probe(outside.url))}\n\n${fence(LOOP)}`)
    await page.locator('[data-composer-card] [contenteditable=true]').click()
    await page.keyboard.type('show me\n')
    await see('count-0')
    await click()
    await see('count-1')
    model.release('half')
    await see('tail-shut,shut')
    expect(await inner().$eval('button', node => getComputedStyle(node).paddingLeft)).toBe('16px')

    await see(' · line 2', () => page.mainFrame())
    await click()
    await see('count-2')
    expect(outside.hits).toEqual([])

    const card = inner()
    const counts = () => card.evaluate('({ drawn, ticks })')
    await card.evaluate('window.mark = "same frame"')
    await page.locator('[role=tab]::-p-text(Trajectory)').click()
    await page.waitForSelector('.lui-parking iframe')
    await until('a stretch with timers and no drawing', async () => {
      const from = await counts()
      await until('the timer', async () => (await counts()).ticks > from.ticks + 25)
      return (await counts()).drawn === from.drawn
    })
    await page.locator('[role=tab]::-p-text(Chat)').click()
    await click()
    await see('count-3', () => card)
    expect(await card.evaluate('mark')).toBe('same frame')
  },
)
