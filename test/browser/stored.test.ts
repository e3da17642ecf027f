// Stored values in the production frame: whose they are, who changed them, and what looking at a card does to them.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'

const IMPORT = 'import { usePersistedState } from "$dsh/state"\n'

function onDisk({ host }: CardPage): Record<string, string> {
  const folder = join(host.home, 'state')
  const name = readdirSync(folder).find(file => file.endsWith('.json'))!
  return Object.fromEntries(
    JSON.parse(readFileSync(join(folder, name), 'utf8')).data.entries.map(({ key, value }) => [key, value]),
  )
}
const saved = (cards: CardPage, values: object) =>
  expect
    .poll(
      () =>
        Effect.runSync(
          Effect.orElseSucceed(
            Effect.try(() => onDisk(cards)),
            () => ({}),
          ),
        ),
      PATIENTLY,
    )
    .toMatchObject(values)

test('Reset clears a value that has not been read since the page loaded, and no other card’s', async ({ cards }) => {
  const tabs = `${IMPORT}export default function Budget() {
  const [tab, setTab] = useState(1)
  const [text, setText] = usePersistedState("tab" + tab, "")
  return <p><button onClick={() => setTab(2)}>next</button><input value={text} onChange={e => setText(e.target.value)} /></p>
}`
  const other = await cards.show(
    'export default () => <button onClick={() => (localStorage.next = 1)}>own</button>',
    'complete',
    'other',
  )
  await other.getByText('own').click()
  const frame = await cards.show(tabs)
  await frame.locator('input').fill('income')
  await frame.getByText('next').click()
  await frame.locator('input').fill('debts')
  await saved(cards, { tab2: '"debts"' })
  await cards.reload()
  await cards.show(`${tabs}\nconst unused = ["next", Object.keys(localStorage)]`)
  await cards.page.evaluate(() => liveUi.card().reset())
  await expect.poll(() => onDisk(cards), PATIENTLY).toEqual({ next: '1' })
})

test('opening a card overwrites nothing until the reader acts in it', async ({ cards }) => {
  const source = `export default function Visits() {
  const [visits] = useState(() => Number(localStorage.visits ?? 0) + 1)
  useEffect(() => { localStorage.visits = visits; localStorage["seen" + visits] = "yes" }, [])
  return <p>{"visit-" + visits}</p>
}`
  await cards.show(source)
  await saved(cards, { visits: '1' })
  await cards.reload()
  const frame = await cards.show(source)
  await saved(cards, { seen2: 'yes' })
  expect(onDisk(cards).visits).toBe('1')
  await frame.getByText('visit-2').click()
  await saved(cards, { visits: '2' })
})

test('the model hears of clicks, debounced saves and awaited results, and not of what timers store', async ({ cards }) => {
  const frame = await cards.show(`import { readdir } from "$dsh/fs"
export default function Card() {
  const [on, setOn] = useState(false)
  const [ticks, setTicks] = useState(0)
  useEffect(() => { const timer = setInterval(() => setTicks(n => n + 1), 250); return () => clearInterval(timer) }, [])
  useEffect(() => { if (ticks) localStorage.clock = ticks }, [ticks])
  useEffect(() => { if (on) localStorage.effect = 1 }, [on])
  async function start() {
    setOn(true)
    localStorage.both = "reader"
    setTimeout(() => (localStorage.debounced = 1), 100)
    let hops = 0
    const hop = () => { localStorage.chain = ++hops; if (hops < 8) setTimeout(hop, 400) }
    setInterval(() => window.overwrite && (localStorage.both = "timer"), 100)
    setTimeout(hop, 400)
    await readdir(".")
    localStorage.awaited = 1
  }
  return <button onClick={start}>start</button>
}`)
  await frame.getByText('start').click()
  await saved(cards, { chain: '8', both: 'reader', awaited: '1', debounced: '1', effect: '1' })
  await frame.getByText('start').evaluate(() => Reflect.set(window, 'overwrite', true))
  await saved(cards, { both: 'timer' })
  const { turns, chat } = cards.host
  await Effect.runPromise(turns.say(chat, 'hello'))
  const lines = turns.heard(chat).flatMap(({ text }) => text.split('\n').filter(line => line.startsWith('{')))
  const told = Object.fromEntries(lines.map(line => JSON.parse(line)).map(({ key, value }) => [key, value]))
  expect(told).toEqual({ both: 'reader', effect: 1, debounced: 1, awaited: 1 })
})

test('two tabs that append to one list lose nothing, with the hook or with a copy of their own', async ({ cards }) => {
  const source = `${IMPORT}export default function Lists() {
  const [hook, setHook] = usePersistedState("hook", ["seed"])
  const [copy, setCopy] = useState(() => JSON.parse(localStorage.getItem("copy") ?? "[]"))
  useEffect(() => localStorage.setItem("copy", JSON.stringify(copy)), [copy])
  return <><input onChange={({ target: { value } }) => { setHook([...hook, value]); setCopy([...copy, value]) }} /><p>{hook.join()}</p></>
}`
  const first = await cards.show(source)
  await saved(cards, { copy: '[]' })
  const tab = await cards.page.context().newPage()
  await tab.goto(cards.url)
  await tab.evaluate(
    text => liveUi.card().setSource({ entry: 'card.tsx', files: { 'card.tsx': text }, phase: 'complete' }),
    source,
  )
  const second = tab.frameLocator('iframe').frameLocator('iframe')
  await second.getByText('seed').waitFor()
  // The second tab is cut off, so each tab appends to a list that lacks the other's items.
  await tab.route('**/call', route => route.abort())
  await second.locator('input').fill('b1')
  await tab.getByRole('alert').getByText('dsh cannot be reached').waitFor()
  await second.locator('input').fill('b2')
  for (const item of ['a1', 'a2']) await first.locator('input').fill(item)
  await saved(cards, { copy: '["a1","a2"]' })
  await tab.unroute('**/call')
  await saved(cards, { hook: '["seed","a1","a2","b1","b2"]', copy: '["a1","a2","b1","b2"]' })
  await first.getByText('seed,a1,a2,b1,b2').waitFor()
  await first.locator('input').fill('a3')
  await expect.poll(() => JSON.parse(onDisk(cards).copy!).sort(), PATIENTLY).toEqual(['a1', 'a2', 'a3', 'b1', 'b2'])
})

test('keystrokes that had not reached the host at a reload are there after it', async ({ cards }) => {
  const source = `${IMPORT}export default function Note() {
  const [text, setText] = usePersistedState("note", "")
  return <input value={text} onChange={e => setText(e.target.value)} />
}`
  const frame = await cards.show(source)
  await cards.page.route('**/call', route => (route.request().postData()?.includes('state.write') ? undefined : route.fallback()))
  await frame.locator('input').pressSequentially('hello')
  await cards.page.waitForFunction(() => liveUi.card().stored.values()[0]?.[1] === '"hello"')
  await cards.page.goto('about:blank')
  await cards.page.unroute('**/call')
  await cards.page.goto(cards.url)
  await saved(cards, { note: '"hello"' })
  expect(await cards.page.evaluate(() => JSON.stringify(localStorage))).not.toContain('hello')
})
