// @vitest-environment happy-dom
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { describe, expect, it } from 'vitest'
import { COUNTER, openCard, PAUSE, settle } from './card.ts'

const APP = `${COUNTER}export default function App() {
  const [title, setTitle] = useState("old")
  const [sum, add] = useReducer((sum, n) => sum + n, 0)
  return <div className="red"><a onClick={() => add(5)}>{title}{sum}</a><Counter /><Counter /></div>
}`

async function used(source = APP) {
  const card = openCard()
  await card.show(source)
  await card.click('a')
  await card.click('button', 1)
  return card
}

describe('an edit keeps state', () => {
  it.each([
    ['a class name', 'red', 'blue', 'old5n0n1'],
    ['an untouched initial value', '"old"', '"new"', 'new5n0n1'],
    ['a touched initial value', 'useState(0)', 'useState(7)', 'old5n7n1'],
    ['a hook added to the root', 'const [title', 'const [extra] = useState("x")\n  const [title', 'old5n0n1'],
    ['a hook added to a helper', 'const [n,', 'const id = useId(), [n,', 'old5n0n1'],
    ['a hook removed', 'const [title, setTitle] = useState("old")', 'const title = "gone"', 'gone5n0n1'],
    ['markup around a helper', '<Counter /><Counter />', '<section><Counter /><Counter /></section>', 'old5n0n1'],
    ['one more instance', '</div>', '<Counter /></div>', 'old5n0n1n0'],
  ])('through %s', async (_, from, to, expected) => {
    const card = await used()
    await card.show(APP.replace(from, to))
    expect([card.faults, card.text()]).toEqual([[], expected])
  })

  it('through a hook added to a custom hook in another file', async () => {
    const card = openCard()
    const entry =
      'import { useCount } from "./app/count"\nexport default () => { const [n, set] = useCount(); return <button onClick={() => set(n + 1)}>{n}</button> }'
    await card.files({ 'app.ui4a.tsx': entry, 'app/count.ts': 'export function useCount() { return useState(0) }' })
    await card.click()
    await card.files({ 'app.ui4a.tsx': entry, 'app/count.ts': 'export function useCount() { useRef(); return useState(0) }' })
    expect([card.faults, card.text()]).toEqual([[], '1'])
  })

  it('and leaves an effect running, unless the edit is to that effect', async () => {
    const source = `import { log } from "probe"\nconst STEP = 1\nexport default function App() {
      useEffect(() => { log("start " + STEP); return () => log("stop") }, [])
      return <p className="red" />
    }`
    const card = openCard()
    await card.show(source)
    await card.show(source.replace('red', 'blue'))
    expect(card.log).toEqual(['start 1'])
    await card.show(source.replace('STEP = 1', 'STEP = 2'))
    expect(card.log).toEqual(['start 1', 'stop', 'start 2'])
  })

  it('and a setter that a timer holds, through an added hook', async () => {
    const source = `import { log } from "probe"\nexport default function App() {
      const [n, setN] = useState(0)
      return <button onClick={() => log(() => setN(n => n + 1))}>{n}</button>
    }`
    const card = openCard()
    await card.show(source)
    await card.click()
    await card.show(source.replace('const [n', 'useRef(); const [n'))
    ;(card.log[0] as () => void)()
    await expect.poll(card.text).toBe('1')
  })

  it('and module variables, but takes back what a changed statement did', async () => {
    const source = `let next = 0\nconst ROWS = []\nROWS.push("a")
      export default function App() { const [id, set] = useState(0); return <button onClick={() => set(++next)}>{ROWS}{id}</button> }`
    const card = openCard()
    await card.show(source)
    await card.click()
    await card.show(source.replace('"a"', '"b"').replace('{id}', '-{id}'))
    await card.click()
    expect(card.text()).toBe('b-2')
  })

  it('but not the listeners of a statement that is gone', async () => {
    const source = (word: string) =>
      `import { log } from "probe"\nwindow.addEventListener("ping", () => log("${word}"))\nexport default () => <p />`
    const card = openCard()
    for (const word of ['a', 'b', 'c']) await card.show(source(word))
    window.dispatchEvent(new Event('ping'))
    expect(card.log).toEqual(['c'])
  })

  it('but not state of a shape that the new code cannot read', async () => {
    const card = await used()
    await card.show(APP.replace('sum + n, 0)', 'sum, [1, 2])').replace('{sum}', '{sum.join("+")}'))
    expect([card.faults, card.text()]).toEqual([[], 'old1+2n0n1'])
  })
})

it('keeps state that an effect set in answer to the reader, and data in refs', async () => {
  const source = `export default function App() {
    const [n, setN] = useState(0), [history, setHistory] = useState([]), clicks = useRef(0)
    useEffect(() => { if (n) setHistory(list => list.includes(n) ? list : [...list, n]) }, [n])
    return <button onClick={() => { clicks.current++; setN(n + 1) }}>{history.join()}/{clicks.current}</button>
  }`
  const card = openCard()
  await card.show(source)
  await card.click()
  await card.click()
  await card.show(source.replace('const [n', 'useId(); const [n'))
  expect(card.text()).toBe('1,2/2')
})

it('lets go of old versions over 200 edits', async () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  const card = openCard()
  const source = (n: number) => `import { log } from "probe"\nconst DATA = { n: ${n} }\nlog(new WeakRef(DATA))
    ${APP.replace('const [title', `${n % 10 === 0 ? 'useId();' : ''} useEffect(() => () => DATA, []); const [title`).replace('red', `c${n}`)}`
  await card.show(source(0))
  await card.click()
  for (let n = 1; n <= 200; n++) await card.show(source(n))
  await settle()
  collect()
  expect([card.text(), card.log.length]).toEqual(['old0n1n0', 201])
  expect(card.log.filter(ref => (ref as WeakRef<object>).deref()).length).toBeLessThan(15)
})

it('takes a card off the screen when a timer keeps it throwing, and an edit brings its state back', async () => {
  const source = `${COUNTER}export default function App() {
    const [tick, setTick] = useState(0), [on, setOn] = useState(false)
    useEffect(() => { if (on) { const id = setInterval(() => setTick(t => t + 1)); return () => clearInterval(id) } }, [on])
    return <p><a onClick={() => setOn(true)} /><Counter />{tick > 1 ? nope : ""}</p>
  }`
  const card = openCard()
  await card.show(source)
  await card.click()
  await card.click('a')
  await expect.poll(card.text, { timeout: 40_000 }).toBe('')
  await card.show(source.replace('nope', '""'))
  expect([card.faults.length, card.text()]).toEqual([1, 'n1'])
})

describe('a broken edit leaves the last good version working', () => {
  it.each([
    ['compile', '</div>', '</div'],
    ['module', 'export default', 'null.x\nexport default'],
    ['render', '{title}', '{title.a.b}'],
    ['render', 'const [n,', 'useRef(); throw new Error("no"); const [n,'],
  ])('%s', async (kind, from, to) => {
    const card = await used()
    const button = card.find('button')
    expect(await card.show(APP.replace(from, to))).toBeFalsy()
    expect(card.faults).toMatchObject([{ kind }])
    await card.click()
    expect([card.text(), card.find('button') === button]).toEqual(['old5n1n1', true])
    expect(await card.show(APP)).toBe(true)
    await card.show(APP.replace('"old"', '"fixed"'))
    expect([card.text(), card.faults.length]).toEqual(['fixed5n1n1', 1])
  })

  it('and an edit mends a card that a click broke', async () => {
    const source = APP.replace('{sum}', '{sum > 0 ? nope : sum}')
    const card = await used(source)
    expect([card.faults[0]?.kind, card.text()]).toEqual(['render', 'old0n0n0'])
    await card.show(APP)
    expect(card.text()).toBe('old5n0n1')
  })
})

it('a rewrite streams over the old version and loses no state', async () => {
  const card = await used()
  const rewritten = APP.replace('n{n}', 'm{n}')
    .replace('export default', `${PAUSE}export default`)
    .replace('<Counter />', `!${PAUSE}<Counter />`)
  await card.stream(
    rewritten,
    () => expect(card.text()).toBe('old5m0m1'),
    () => expect(card.text()).toBe('old5!'),
  )
  expect([card.faults, card.text()]).toEqual([[], 'old5!m0m1'])
})

describe('plain state outlives its frame', () => {
  async function reopen(card: ReturnType<typeof openCard>, source: string) {
    await card.saved()
    const next = openCard({ restored: card.snapshots.at(-1) })
    await next.show(source)
    return next
  }

  it('in each instance', async () => {
    expect((await reopen(await used(), APP)).text()).toBe('old5n0n1')
  })

  it('in a list that was reordered', async () => {
    const source = `${COUNTER}export default function App() {
      const [ids, setIds] = useState([1, 2])
      return <div><a onClick={() => setIds([3, 2, 1])} />{ids.map(id => <Counter key={id} />)}</div>
    }`
    const card = openCard()
    await card.show(source)
    await card.click()
    await card.click('a')
    expect((await reopen(card, source)).text()).toBe('n0n0n1')
  })

  it('in a class, and over a mount effect, but not when it is a function', async () => {
    const source = `class Box extends React.Component { state = { n: 0 }; render() { return <a onClick={() => this.setState({ n: 1 })}>{this.state.n}</a> } }
      export default function App() {
        const [word, setWord] = useState(""), [say, setSay] = useState(() => () => "x")
        useEffect(() => setWord("start"), [])
        return <p><Box /><button /><button onClick={() => { setWord("mine"); setSay(() => () => "y") }}>{word}{say()}</button></p>
      }`
    expect((await reopen(await used(source), source)).text()).toBe('1minex')
  })

  it('unless it throws', async () => {
    const next = await reopen(await used(), APP.replace('sum + n, 0)', 'sum, [1])').replace('{sum}', '{sum.join()}'))
    await settle()
    expect([next.faults, next.text()]).toEqual([[], 'old1n0n0'])
  })
})
