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

describe('how code is spelled changes nothing', () => {
  const GAME = `import { Toggle } from "kit"
let dealt = 0
const SEED = Math.random()
function useCount(start) { const [count, setCount] = useState(start); return [count, () => setCount(count + 1)] }
${COUNTER}export default function Timer() {
  const [secret] = useState(() => Math.random())
  const deck = useMemo(() => [Math.random(), 'ace'], [])
  const [laps, lap] = useCount(0)
  return <div><a onClick={() => { dealt++; lap() }}>{[SEED, secret, deck, laps, dealt].join()}</a><Counter /><Toggle /><input /></div>
}`
  const libraries = react => ({
    kit: {
      Toggle() {
        const [on, setOn] = react.useState(false)
        return react.createElement('u', { onClick: () => setOn(!on) }, String(on))
      },
    },
  })
  const rename = (from: string, to: string) => (text: string) => text.replaceAll(new RegExp(`\\b${from}\\b`, 'g'), to)
  const EDITS: Record<string, (text: string) => string> = {
    'the root': rename('Timer', 'LapTimer'),
    'a helper': rename('Counter', 'Tally'),
    'both, with other changes': text =>
      rename('Timer', 'Laps')(rename('Counter', 'Tally')(text)).replaceAll(' onClick', ' title="t" onClick'),
    'a component and its state': text => rename('n', 'k')(rename('Counter', 'Tally')(text)).replace('>k{', '>n{'),
    'a state that was never set': rename('secret', 'answer'),
    'a memo': rename('deck', 'cards'),
    'a custom hook': rename('useCount', 'useLaps'),
    'a default export with no name': text => text.replace('function Timer()', '() =>'),
    'hooks through a namespace': text => `import * as R from "react"\n${text.replace(/use(State|Memo)\(/g, 'R.$&')}`,
    formatting: text =>
      text.replaceAll(' = ', '=').replaceAll('\n', ';\r\n').replace('{;', '{').replaceAll("'", '"').replace('[])', '[],)'),
  }

  async function played(libraryToo: boolean) {
    const card = openCard({ libraries })
    await card.show(GAME)
    for (const selector of libraryToo ? ['a', 'button', 'u'] : ['a', 'button']) await card.click(selector)
    await card.type('typed')
    return card
  }

  it.each(Object.entries(EDITS))('in an edit, there and back: %s', async (_, change) => {
    const card = await played(true)
    const [text, input] = [card.text(), card.find('input')]
    for (const source of [change(GAME), GAME]) {
      await card.show(source)
      expect([card.faults, card.text(), card.find('input') === input]).toEqual([[], text, true])
    }
  })

  it.each(Object.entries(EDITS))('in a rewrite: %s', async (_, change) => {
    const card = await played(false)
    const text = card.text()
    await card.stream(change(GAME))
    expect([card.faults, card.text(), card.find<HTMLInputElement>('input').value]).toEqual([[], text, 'typed'])
  })

  it('and an added hook deals no new deck, even beside a rename', async () => {
    const card = await played(false)
    const text = card.text()
    await card.show(rename('secret', 'answer')(GAME).replace('const deck', 'useId(); const deck'))
    expect(card.text()).toBe(text)
  })

  it('but another component, or another state, is no rename', async () => {
    const card = await used()
    const other = 'function Word() { const [word] = useState("w"); return <i>{word}</i> }\n'
    await card.show(APP.replace(COUNTER, other).replaceAll('Counter', 'Word'))
    expect(card.text()).toBe('old5ww')
    await card.show(APP)
    await card.click()
    await card.show(APP.replace('[n, setN] = useState(0)', '[m, setN] = useState("z")').replace('n{n}', '{m}'))
    expect(card.text()).toBe('old5zz')
  })

  it('and an effect that is given another variable of the same form runs again', async () => {
    const source = `const a = 1, b = 2\nexport default function App() {
      const [x, setX] = useState(0), [y, setY] = useState(0)
      useEffect(() => { setX(a + Math.min(0, 5)) }, [])
      return <p>{x}{y}</p>
    }`
    const card = openCard()
    const seen: unknown[] = []
    for (const [from, to] of [
      ['', ''],
      ['{ setX', '{ setY'],
      ['(a +', '(b +'],
      ['min', 'max'],
    ]) {
      await card.show(source.replace(from!, to!))
      seen.push(card.text())
    }
    expect(seen).toEqual(['10', '01', '20', '60'])
  })

  it('and the old name of a renamed component is no longer defined', async () => {
    const card = await used()
    await card.show(APP.replace('function Counter', 'function Tally').replace('<Counter />', '<Tally />'))
    expect(card.faults).toMatchObject([{ message: expect.stringMatching(/^Counter is not defined/) }])
  })
})

it.each(['[other] = useState("x"), n = 0', '[k] = useState(0), n = k', 'n = 0'])(
  'a rewrite to %s that is stopped loses no state',
  async to => {
    const card = await used()
    await card.show(APP.replace('[n, setN] = useState(0)', to), 'streaming')
    await card.show(APP)
    expect([card.faults, card.text()]).toEqual([[], 'old5n0n1'])
  },
)

it("a rewrite waits for its end rather than take the reader's field away", async () => {
  const source = (hint: string) => `export default () => <div><h1>${hint}</h1>${PAUSE}<input placeholder="${hint}" /></div>`
  const card = openCard()
  await card.show(source('old').replace(PAUSE, ''))
  card.find('input').focus()
  await card.stream(source('new').replace('<input', '<label><input').replace('</div>', '</label></div>'), () =>
    card.type('mid-word'),
  )
  const input = card.find<HTMLInputElement>('input')
  expect([card.text(), input.value, document.activeElement === input]).toEqual(['new', 'mid-word', true])
})
