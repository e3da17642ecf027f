// $dsh/* from inside a real frame, on a fake host.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { expect } from 'vitest'
import { LlmError } from '../../src/services/host/Llm.ts'
import { PATIENTLY, test } from '../support/browser.ts'

const TALLY = `import { usePersistedState } from "$dsh/state"
export default function Card() {
  const [n, setN] = usePersistedState("n", 0)
  const [seen, setSeen] = usePersistedState("seen", () => new Set())
  const first = useRef(n)
  const add = () => { setN(n => n + 1); setN(n => n + 1); setSeen(new Set([...seen, n])) }
  return <button onClick={add}>{"n" + n + " first" + first.current + " seen" + seen.size}</button>
}`

test('only the complete card writes and stores, and only once', async ({ cards }) => {
  const source = `import { writeFile } from "$dsh/fs"
export default function Card() {
  const [kept] = useState(() => localStorage.getItem("rows"))
  useEffect(() => {
    localStorage.setItem("rows", ROWS.join())
    writeFile(ROWS.join("") + ".txt", "rows")
  }, [])
  return <p>{"rows-" + ROWS.join("") + " kept-" + kept}</p>
}
const ROWS = [1, 2, 3, 4]`
  const frame = await cards.show(source.slice(0, -5), 'streaming')
  await frame.getByText('rows-12').waitFor()
  await cards.stream(source, { from: source.length - 5, chunk: 1, every: 100 })
  await frame.getByText('rows-1234 kept-null').waitFor()
  await expect
    .poll(async () => (await cards.activity()).filter(entry => entry.status !== 'cancelled'), PATIENTLY)
    .toMatchObject([{ status: 'done' }])
  expect(readdirSync(cards.host.workspace)).toEqual(['1234.txt'])
})

test('a click while the card streams takes effect when it is complete, and is refused if it never is', async ({ cards }) => {
  const source = name => `import fs from "$dsh/fs"
export default function Card() {
  const [out, setOut] = useState("")
  const save = () => fs.writeFile("${name}", "saved").then(() => setOut("saved"), error => setOut(error.code))
  return <div><button onClick={save}>save</button><p>{out}</p>
</div>
}`
  for (const id of ['whole', 'stopped']) {
    await (await cards.show(source(id).slice(0, -8), 'streaming', id)).getByText('save').click()
    await expect.poll(() => cards.activity(id), PATIENTLY).toMatchObject([{ status: 'waiting' }])
  }
  await (await cards.show(source('whole'), 'complete', 'whole')).getByText('saved').waitFor()
  await (await cards.show(source('stopped').slice(0, -8), 'unfinished', 'stopped')).getByText('CARD_UNFINISHED').waitFor()
  expect(readFileSync(join(cards.host.workspace, 'whole'), 'utf8')).toBe('saved')
  expect(existsSync(join(cards.host.workspace, 'stopped'))).toBe(false)
})

test('the model’s pieces arrive before a failure, and an abort, a break or Reset stops it', async ({ cards }) => {
  const { llm } = cards.host
  llm.answer = ({ prompt }, onText) =>
    Effect.sync(() => ['a', 'b'].forEach(piece => onText(piece))).pipe(
      Effect.zipRight(prompt === 'fail' ? new LlmError({ code: 'AI_FAILED', message: 'No.', denied: false }) : Effect.never),
    )
  const frame = await cards.show(`import { streamText } from "$dsh/ai"
async function ask(prompt) {
  const stop = new AbortController()
  let text = ""
  try {
    for await (const piece of streamText({ prompt, signal: stop.signal })) {
      text += piece
      if (prompt === "abort") stop.abort()
      if (prompt === "break") break
    }
  } catch (error) { text += ":" + error.name + ":" + error.code }
  return text
}
export default function Card() {
  const [out, setOut] = useState("")
  useEffect(() => { Promise.all(["fail", "abort", "break"].map(ask)).then(all => setOut(all.join(" "))); ask("endless") }, [])
  return <p>{out}</p>
}`)
  await frame.getByText('ab:Error:AI_FAILED a:AbortError:ABORTED a').waitFor()
  await expect.poll(() => llm.running, PATIENTLY).toBe(1)
  await cards.remove()
  await expect.poll(() => llm.running, PATIENTLY).toBe(0)
})

test('a tight loop of calls meets the rate limit', async ({ cards }) => {
  const frame = await cards.show(`import { readdir } from "$dsh/fs"
export default function Card() {
  const [out, setOut] = useState("")
  useEffect(() => { Promise.allSettled(Array.from({ length: 20000 }, () => readdir("."))).then(all => setOut(all[0].status + " " + all.at(-1).reason?.message)) }, [])
  return <p>{out}</p>
}`)
  expect(await frame.locator('p:not(:empty)').innerText()).toMatch(/^fulfilled .*200 calls at once/)
})

test('cards and tabs share a store, which is there on the first render, and Reset clears only that card’s keys', async ({
  cards,
}) => {
  const frame = await cards.show(TALLY)
  const twin = await cards.show(TALLY, 'complete', 'twin')
  const other = await cards.show(
    'export default () => <button onClick={() => localStorage.setItem("own", "1")}>own</button>',
    'complete',
    'other',
  )
  await other.getByText('own').click()
  await frame.getByText('n0 first0 seen0').click()
  await twin.getByText('n2 first0 seen1').waitFor()

  const tab = await cards.page.context().newPage()
  await tab.goto(cards.url)
  await tab.evaluate(
    text => liveUi.card().setSource({ entry: 'card.tsx', files: { 'card.tsx': text }, phase: 'complete' }),
    TALLY,
  )
  const inTab = tab.frameLocator('iframe').frameLocator('iframe')
  await inTab.getByText('n2 first2 seen1').click()
  await frame.getByText('n4 first0 seen2').waitFor()

  expect((await cards.page.evaluate(() => liveUi.card().stored.values())).map(([key]) => key).sort()).toEqual(['n', 'seen'])
  await cards.page.evaluate(() => liveUi.card().reset())
  await inTab.getByText('n0 first2 seen0').waitFor()
  expect(await cards.page.evaluate(() => liveUi.card('other').stored.values())).toEqual([['own', '1']])
})

test('a store past its limit is a visible error', async ({ cards }) => {
  const frame = await cards.show(`let count = 0
export default () => <button onClick={() => localStorage.setItem("k" + count++, "x".repeat(3_000_000))}>add</button>`)
  await frame.getByText('add').dblclick()
  await cards.page.getByRole('alert').getByText('limited to 5 MB').waitFor()
})

test('a list that is ticked while it is being written is stored whole', async ({ cards }) => {
  const source = `import { usePersistedState } from "$dsh/state"
export default function Card() {
  const [rows, setRows] = usePersistedState("rows", ROWS)
  return <button onClick={() => setRows(rows.slice(1))}>{"rows-" + rows.join("")}</button>
}
const ROWS = [1, 2, 3, 4]`
  await (await cards.show(source.slice(0, -5), 'streaming')).getByText('rows-12').click()
  await (await cards.show(source.slice(0, -2), 'streaming')).getByText('rows-23').waitFor()
  await (await cards.show(source)).getByText('rows-234').waitFor()
  await (await cards.show(source.replace('4]', '4, 5]'), 'complete', 'other')).getByText('rows-234', { exact: true }).waitFor()
})

test('a canvas acts once its missing module is written, and keeps its fault when an unused file is', async ({ cards }) => {
  const entry = 'app.ui4a.tsx'
  const show = files =>
    cards.show({ entry, phase: 'complete', files: { [entry]: 'export { default } from "./app/Face"', ...files } })
  await show({})
  expect((await cards.view()).fault).toMatchObject({ kind: 'link' })
  const face = `import { writeFile } from "$dsh/fs"
export default function Face() {
  const [out, setOut] = useState("")
  useEffect(() => { writeFile("face.txt", "x").then(() => setOut("saved"), error => setOut(error.code)) }, [])
  return <p>{out}</p>
}`
  await (await show({ 'app/Face.tsx': face })).getByText('saved').waitFor()
  for (const unused of [{}, { 'app/notes.json': '[]' }]) {
    await show({ 'app/Face.tsx': 'export default () => <p>{null.name}</p>', ...unused })
    expect((await cards.view()).fault).toMatchObject({ kind: 'render' })
  }
})
