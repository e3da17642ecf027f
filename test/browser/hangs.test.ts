// A hang that no loop guard reaches freezes every card. Only a card that is proved to have caused it fails.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

const HANG = 'const hang = () => /^(a+)+$/.test("a".repeat(60) + "!")\n'
const COUNTER = `export default function Card() {
  const [n, setN] = useState(0)
  return <button onClick={() => setN(n + 1)}>{"count-" + n}</button>
}`
/** Nearly always the last to have run a task. */
const TICKER = 'export default function Card() {\n  useEffect(() => { setInterval(() => {}, 5) }, [])\n  return <p>ticking</p>\n}'

async function showHealthy(cards) {
  await cards.show(TICKER, 'complete', 'ticker')
  await (await cards.show(COUNTER, 'complete', 'counter')).getByText('count-0').click()
  await cards.page.waitForFunction(() => liveUi.card('counter').snapshot?.wasUsed)
}

async function expectHealthy(cards) {
  await cards.frame('counter').getByText('count-1').click()
  await cards.frame('counter').getByText('count-2').waitFor()
  await cards.frame('ticker').getByText('ticking').waitFor()
  expect([(await cards.view('counter')).fault, (await cards.view('ticker')).fault]).toEqual([undefined, undefined])
}

const WAYS = {
  'a timer': 'setTimeout(hang, 300)',
  'FileReader.onload': 'Object.assign(new FileReader(), { onload: hang }).readAsText(new Blob(["x"]))',
  'the code after an await': 'await new Blob(["x"]).text(); await null; hang()',
  'its first render': 'hang()',
}

for (const [way, code] of Object.entries(WAYS)) {
  test(`a hang in ${way} fails only its own card`, async ({ cards }) => {
    await showHealthy(cards)
    await cards.set(`${HANG}async function go() { ${code} }\nexport default () => <p>{(useMemo(go, []), "bad")}</p>`)
    await expect.poll(async () => (await cards.view()).fault?.kind, PATIENTLY).toBe('hang')
    await expectHealthy(cards)
  })
}

test('a hang with no proved cause fails nobody, and ends with its card paused', { timeout: 180_000 }, async ({ cards }) => {
  await showHealthy(cards)
  await cards.set(`${HANG}export default function Card() {
  useEffect(() => { document.body.animate([], 300).finished.then(hang) }, [])
  return <p>bad</p>
}`)
  await expect.poll(async () => (await cards.view()).paused, { timeout: 150_000 }).toBe(true)
  expect((await cards.view()).fault).toBeUndefined()
  await expectHealthy(cards)
})

test('listeners and handlers behave as they do unwrapped', async ({ cards }) => {
  const frame = await cards.show(`const target = new EventTarget(), reader = new FileReader(), heard = []
function listener() { heard.push(this === target) }
target.addEventListener("x", listener)
target.addEventListener("x", listener)
target.dispatchEvent(new Event("x"))
target.removeEventListener("x", listener)
target.dispatchEvent(new Event("x"))
reader.onload = listener
class Mine extends ResizeObserver {}
export default () => <p>{[heard, reader.onload === listener, reader.onerror, new Mine(listener) instanceof Mine].join()}</p>`)
  expect(await frame.locator('p').innerText()).toBe('true,true,,true')
})
