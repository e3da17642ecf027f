// What only a real browser shows of the compiler and the runtime: focus, input methods, loop guards and stacks.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

const FORM = `const Field = memo(forwardRef((props, ref) => {
  const [text, setText] = useState("")
  return <label><input aria-label="name" ref={ref} value={text} onChange={event => setText(event.target.value)} /><b>[{text}]</b></label>
}))
function App() {
  return <div><Field /><textarea aria-label="note" />`
const REST = '<p title={LATER}>the end</p></div>\n}\nconst LATER = "later"\n'

test('focus and a composition survive the stream and its end', async ({ cards }) => {
  const frame = await cards.show(FORM, 'streaming')
  await frame.getByLabel('name').click()
  await cards.page.keyboard.type('a')
  const input = await cards.page.context().newCDPSession(cards.page)
  await input.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 })
  await frame.getByText('[ani]').waitFor()
  await cards.stream(`${FORM}${REST}export default memo(App)`, { from: FORM.length, chunk: 6 })
  await frame.getByText('the end').waitFor()
  await input.send('Input.insertText', { text: '你' })
  await frame.getByText('[a你]').waitFor()
})

test('focus, the caret and typed text follow a root that is wrapped at the end', async ({ cards }) => {
  const frame = await cards.show(FORM, 'streaming')
  await frame.getByLabel('note').click()
  await cards.page.keyboard.type('ac')
  await cards.page.keyboard.press('ArrowLeft')
  await cards.stream(`${FORM}${REST}export default () => <main>wrapped<App /></main>`, { from: FORM.length, chunk: 6 })
  await frame.getByText('wrapped').waitFor()
  await cards.page.keyboard.type('b')
  expect(await frame.getByLabel('note').inputValue()).toBe('abc')
})

test('keys that are typed through a rewrite, which renames the root and moves the field, all arrive', async ({ cards }) => {
  const source = (name: string, field: string) => `export default function ${name}() {
  const [text, setText] = useState("")
  return <div><h1>${name} has a title that takes some chunks to write</h1>${field}<b>[{text}]</b></div>
}`
  const field = '<input aria-label="name" value={text} onChange={event => setText(event.target.value)} />'
  const frame = await cards.show(source('Before', field))
  await frame.getByLabel('name').click()
  const next = source('After', `<p>${field}</p>`)
  for (const [index, key] of [...'abcdef'].entries()) {
    await cards.show(next.slice(0, 40 * (index + 1)), 'streaming')
    await cards.page.keyboard.type(key)
  }
  await cards.show(next)
  await frame.getByText('After has').waitFor()
  await cards.page.keyboard.type('g')
  await frame.getByText('[abcdefg]').waitFor()
})

test("an endless loop is stopped and reported, though the card's own code catches it", async ({ cards }) => {
  const frame = await cards.show(`export default function App() {
  const [n, setN] = useState(0)
  const spin = () => { try {
    while (true) {} } catch { setN(1) } }
  return <button onClick={spin}>n{n}</button>
}`)
  await frame.getByText('n0').click()
  await expect.poll(async () => (await cards.view()).fault, PATIENTLY).toMatchObject({ kind: 'hang', position: { line: 4 } })
  await frame.getByText('n1').waitFor()
})

test('a long loop that yields, and one that waits in a dialog, are no hang', async ({ cards }) => {
  const frame = await cards.show(`export default function App() {
  const [text, setText] = useState("go")
  async function go() {
    for (const end = Date.now() + 2300; Date.now() < end; ) await new Promise(resolve => setTimeout(resolve, 10))
    for (let i = 0; i < 500; i++) if (i === 1) confirm("Go on?")
    setText("done")
  }
  return <button onClick={go}>{text}</button>
}`)
  cards.page.once('dialog', dialog => setTimeout(() => dialog.accept(), 2300))
  await frame.getByText('go').click()
  await frame.getByText('done').waitFor()
  expect((await cards.view()).fault).toBeUndefined()
})

test("faults point at the card's own line and column, in words", async ({ cards }) => {
  const cases = [
    ['handler', 'useEffect(() => { setTimeout(() => (null as any).x) }, [])', /null/, { line: 2, column: 50 }],
    ['rejection', 'useEffect(() => { (async () => { throw new Error("no") })() }, [])', /no/, { line: 2, column: 40 }],
    [
      'render',
      'const [n, set] = useState(0); useEffect(() => set(1), []); if (n) useRef()',
      /more hooks than before/,
      { line: 2 },
    ],
  ] as const
  for (const [kind, line, message, position] of cases) {
    await cards.stream(`export default function App() {\n${line}\nreturn <p>some text that takes a few chunks to arrive</p>\n}`, {
      id: kind,
      chunk: 12,
    })
    const fault = { kind, message: expect.stringMatching(message), position }
    await expect.poll(async () => (await cards.view(kind)).fault, PATIENTLY).toMatchObject(fault)
  }
})

test('a broken edit leaves a running timer and its state on screen', async ({ cards }) => {
  const source = `export default function App() {
  const [n, setN] = useState(0)
  useEffect(() => { const id = setInterval(() => setN(n => n + 1), 20); return () => clearInterval(id) }, [])
  return <p className="text-danger">{n}</p>
}`
  const frame = await cards.show(source)
  const count = async () => Number(await frame.locator('p').innerText())
  await expect.poll(count, PATIENTLY).toBeGreaterThan(20)
  for (const [edit, kind] of [
    [source.replace('{n}', '{n.a.b}'), 'render'],
    [source.replace('danger', 'success'), undefined],
  ]) {
    const before = await count()
    await cards.show(edit!)
    expect((await cards.view()).fault?.kind).toBe(kind)
    expect(await count()).toBeGreaterThanOrEqual(before)
    await expect.poll(count, PATIENTLY).toBeGreaterThan(before + 5)
  }
})

test('a card that uses libraries streams to the same picture as it loads', async ({ cards }) => {
  const source = `import { Bar, BarChart, XAxis } from "recharts"
import { Check } from "lucide-react"
import { Slot } from "radix-ui"
export default function App() {
  const [n, setN] = useState(0)
  return (
    <div>
      <button onClick={() => setN(n + 1)}><Check />n{n}</button>
      <Slot.Root className="font-medium"><p>one child</p></Slot.Root>
      <BarChart width={300} height={150} data={ROWS}><XAxis dataKey="name" /><Bar dataKey="size" isAnimationActive={false} /></BarChart>
    </div>
  )
}
const ROWS = [{ name: "first", size: 1 }, { name: "second", size: 2 }, { name: "third", size: 3 }]`
  const from = source.indexOf('<Slot.Root')
  const frame = await cards.show(source.slice(0, from), 'streaming')
  await frame.getByText('n0').click()
  await cards.stream(source, { from, chunk: 8, every: 30 })
  await frame.getByText('n1').waitFor()
  await expect.poll(() => frame.locator('.recharts-bar-rectangle').count(), PATIENTLY).toBe(3)
  expect((await cards.view()).fault).toBeUndefined()
})
