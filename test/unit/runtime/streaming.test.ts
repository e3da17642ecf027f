// @vitest-environment happy-dom
import { describe, expect, it, vi } from 'vitest'
import { COUNTER, openCard, PAUSE } from './card.ts'

const BODY = 'const [n, setN] = useState(0); return <button onClick={() => setN(n + 1)}>n{n}</button>'

describe('what the reader did survives the stream', () => {
  const helpers: Record<string, string> = {
    plain: COUNTER,
    arrow: `const Counter = () => { ${BODY} }\n`,
    memo: `const Counter = memo(function Counter() { ${BODY} })\n`,
    forwardRef: `const Counter = React.memo(React.forwardRef<HTMLElement, {}>((props, ref) => { ${BODY} }))\n`,
    class: `class Counter extends React.Component {
      state = { n: 0 }
      add = () => this.setState({ n: this.state.n + 1 })
      render() { return <button onClick={this.add}>n{this.state.n}</button> }
    }\n`,
    'custom hook': `const useCount = () => useReducer(n => n + 1, 0)
      function Counter() { const [n, add] = useCount(); return <button onClick={add}>n{n}</button> }\n`,
    context: `const Count = createContext<any>(null)
      const Inner = () => { const [n, setN] = useContext(Count); return <button onClick={() => setN(n + 1)}>n{n}</button> }
      function Counter() { return <Count.Provider value={useState(0)}><Inner /></Count.Provider> }\n`,
    'module store': `let n = 0
      const listeners = new Set()
      const subscribe = listener => { listeners.add(listener); return () => listeners.delete(listener) }
      function Counter() {
        return <button onClick={() => { n++; listeners.forEach(tell => tell()) }}>n{useSyncExternalStore(subscribe, () => n)}</button>
      }\n`,
  }
  const root = `export default function App() {\n  return <div><Counter /><p>head</p>${PAUSE}<p>tail</p></div>\n}\n`

  it.each(Object.entries(helpers))('in a helper: %s', async (_, helper) => {
    const card = openCard()
    let button: Element
    await card.stream(helper + root, async () => {
      await card.click()
      button = card.find('button')
    })
    await card.click()
    expect(card.text()).toBe('n2headtail')
    expect(card.find('button')).toBe(button!)
    expect(card.faults).toEqual([])
  })

  const inPlace: Record<string, string> = {
    'a nested component': `export default function App() { const Counter = () => { ${BODY} }; return <div><Counter />${PAUSE}end</div> }`,
    'a nested function': `export default function App() { function Counter() { ${BODY} } return <div><Counter />${PAUSE}end</div> }`,
    'a list that gets a sibling': `${COUNTER}export default () => <div>{[1].map(i => <Counter key={i} />)}${PAUSE}end</div>`,
    'a fragment that gets a sibling': `${COUNTER}export default () => <div><><Counter /></>${PAUSE}end</div>`,
    'a root wrapped in memo at the end': `${COUNTER}const App = () => <div><Counter />${PAUSE}end</div>\nexport default memo(App)`,
    'a root renamed at the end': `${COUNTER}const App = () => <div><Counter />${PAUSE}end</div>\nexport { App as default }`,
    'a root that comes before its helpers': `function Board() { const [n, setN] = useState(0); return <p><button onClick={() => setN(n + 1)}>n{n}</button><End /></p> }
      ${PAUSE}function Word() { return <>end</> }\nfunction End() { return <Word /> }\nexport default Board`,
    'a prefix that throws': `${COUNTER}export default () => <div><Counter />${PAUSE}<p title={LATER.title}>end</p></div>\nconst LATER = { title: "t" }`,
    "a prefix that throws under the card's own boundary": `${COUNTER}class Safe extends React.Component {
        state = { failed: false }
        static getDerivedStateFromError() { return { failed: true } }
        render() { return this.state.failed ? "failed" : this.props.children }
      }
      export default () => <Safe><Counter /><End /></Safe>
      ${PAUSE}function End() { return <p title={LATER}>end</p> }\nconst LATER = "t"`,
  }
  it.each(Object.entries(inPlace))('with the same element: %s', async (_, source) => {
    const card = openCard()
    let button: Element
    await card.stream(source, async () => {
      await card.click()
      button = card.find('button')
    })
    expect(card.text()).toBe('n1end')
    expect(card.find('button')).toBe(button!)
    expect(card.faults).toEqual([])
  })

  it('when a helper that stood in as the root is put inside the real one', async () => {
    const card = openCard()
    await card.stream(
      `${COUNTER}${PAUSE}export default function App() { return <main><h1>title</h1><Counter /></main> }`,
      card.click,
    )
    expect(card.text()).toBe('titlen1')
  })

  it('when the root is wrapped in a provider at the end', async () => {
    const card = openCard()
    const source = `const Theme = createContext("plain")
      function App() { return <div><input name="who" />{useContext(Theme)}<Counter /></div> }
      ${COUNTER}${PAUSE}export default () => <Theme value="dark"><App /></Theme>`
    await card.stream(source, async () => {
      await card.click()
      card.find<HTMLInputElement>('input').value = 'typed'
      card.find('input').dispatchEvent(new Event('input', { bubbles: true }))
    })
    expect(card.text()).toBe('darkn1')
    expect(card.find<HTMLInputElement>('input').value).toBe('typed')
  })

  it('when it is a reference to module data', async () => {
    const card = openCard()
    const source = `const TABS = [{ name: "a" }, { name: "b" }]
      export default function App() {
        const [tab, setTab] = useState(TABS[0])
        return <div>{TABS.map(t => <button key={t.name} onClick={() => setTab(t)}>{t === tab ? "on" : "off"}</button>)}${PAUSE}.</div>
      }`
    await card.stream(source, () => card.click('button', 1))
    expect(card.text()).toBe('offon.')
  })

  it('when the click asks for something that is not written yet', async () => {
    const card = openCard()
    const source = `export default function App() {
        const [open, setOpen] = useState(false)
        const text = open ? describe() : "shut"
        return <button onClick={() => setOpen(true)}>{text}</button>
      }
      ${PAUSE}function describe() { return "open" }`
    await card.stream(source, async () => {
      await card.click()
      expect(card.text()).toBe('shut')
    })
    expect(card.text()).toBe('open')
    expect(card.faults).toEqual([])
  })
})

describe('as much as possible shows early', () => {
  it('leaves out only the children whose names are not there yet', async () => {
    const card = openCard()
    const source = `export default function App() {
        return <div>head<Later />{ROWS.map(row => <i key={row}>{row}</i>)}tail</div>
      }${PAUSE}
      const ROWS = [1, 2, ${PAUSE}3]
      function Later() { return <b>lat${PAUSE}er</b> }`
    const seen: unknown[] = []
    const look = () => seen.push(card.text())
    await card.stream(source, look, look, look)
    expect([...seen, card.text()]).toEqual(['headtail', 'head12tail', 'headlat123tail', 'headlater123tail'])
  })

  it('goes past a statement that needs a function from further down', async () => {
    const card = openCard()
    await card.stream(
      `const DATA = make()\nexport default () => <p>head${PAUSE}{DATA.length}</p>\nfunction make() { return [1, 2] }`,
      () => expect(card.text()).toBe('head'),
    )
    expect(card.text()).toBe('head2')
  })

  it('paints what an unfinished source can, and reports nothing', async () => {
    const card = openCard()
    await card.show('export default () => <div><p>cut</p><Missing />{missing.x}<p className="a', 'unfinished')
    expect([card.text(), card.faults]).toEqual(['cut', []])
  })

  it('does not show a helper that needs props as the root', async () => {
    const card = openCard()
    await card.show('const Row = ({ text }) => <li>row {text}</li>\nconst x', 'streaming')
    expect(card.text()).toBe('')
  })
})

describe('a finished card is as if loaded whole', () => {
  it('in its memos, callbacks, refs, effects and untouched state, and those of its children', async () => {
    const card = openCard()
    await card.stream(`
      const useFirst = rows => useState(rows.length)[0]
      function Child({ rows }) {
        const [copy] = useState(rows)
        const [seen, setSeen] = useState(0)
        useEffect(() => setSeen(n => n + rows.length), [])
        return <i>{copy.length}{seen}</i>
      }
      export default function App() {
        const count = () => ROWS.length
        const memo = useMemo(() => count(), [])
        const callback = useCallback(() => ROWS.length, [])
        const ref = useRef(ROWS.length)
        const [state] = useState(() => ROWS.length)
        const [reduced] = useReducer(n => n, ROWS, rows => rows.length)
        const [fromEffect, set] = useState(0)
        useEffect(() => set(ROWS.length), [])
        return <p>{memo}{callback()}{ref.current}{state}{reduced}{fromEffect}{useFirst(ROWS)}<Child rows={ROWS} /></p>
      }
      const ROWS = ["first", "second", "third", "fourth"]`)
    expect(card.text()).toBe('444444444')
  })

  it('in a ref that its first render fills', async () => {
    const card = openCard()
    await card.stream(`export default function App() {
        const deck = useRef(null)
        deck.current ??= ROWS.slice()
        return <p>{deck.current.length}</p>
      }
      const ROWS = ["first", "second", "third"]`)
    expect(card.text()).toBe('3')
  })

  it('having asked for each command once, and never with half its data', async () => {
    const commands: string[] = []
    const card = openCard({ packages: { '$dsh/exec': { bash: (command: string) => void commands.push(command) } } })
    await card.stream(`import { bash } from "$dsh/exec"
      function Status() { useEffect(() => { bash("status") }, []); return <p>stands in as the root</p> }
      function Run({ words }) { useEffect(() => { bash(words.join(" ")) }, []); return <p>run</p> }
      export default function App() { return <div><Status /><Run words={WORDS} /></div> }
      const WORDS = ["remove", "the", "build", "folder"]`)
    expect(commands).toEqual(['status', 'remove the build folder'])
  })

  it('with data that a later statement adds to', async () => {
    const card = openCard()
    await card.stream(
      'const ROWS = [1]\nexport default () => <p>{useMemo(() => ROWS.length, [])}</p>\nROWS.push(2)\nROWS.push(3)',
    )
    expect(card.text()).toBe('3')
  })

  it('having run each mount effect and top-level statement once', async () => {
    const card = openCard()
    await card.stream(`import { log } from "probe"
      log("top")
      export default function App() {
        const box = useRef(null)
        useEffect(() => { log("mount") }, [])
        useEffect(() => { log("rows " + ROWS.length) }, [])
        useEffect(() => { log("box " + box.current.textContent) }, [])
        return <div><h1>a long title that takes many chunks</h1><p ref={box}>all of it</p></div>
      }
      const ROWS = [log("data"), "second", "third"]`)
    expect(card.log.toSorted()).toEqual(['box all of it', 'data', 'mount', 'rows 3', 'top'])
  })

  it('with class members that come after render', async () => {
    const card = openCard()
    await card.stream(`export default class App extends React.Component {
      state = { n: 0 }
      render() { return <button onClick={this.add}>n{this.state.n}</button> }
      add = () => this.setState(({ n }) => ({ n: n + 1 }))
      componentDidMount() { this.setState(({ n }) => ({ n: n + 10 })) }
    }`)
    await card.click()
    expect(card.text()).toBe('n11')
  })

  it('with a select whose default is a late option', async () => {
    const card = openCard()
    await card.stream(
      'export default () => <div><select defaultValue="c"><option>a</option><option>b</option><option>c</option></select></div>',
    )
    expect(card.find<HTMLSelectElement>('select').value).toBe('c')
  })

  it('in the fault of an effect that ran while it streamed', async () => {
    const card = openCard()
    await card.stream(
      `export default function App() {\n  useEffect(() => { null.x }, [])\n  return <p>shown${PAUSE} still</p>\n}`,
      () => expect(card.faults).toEqual([]),
    )
    expect(card.faults).toMatchObject([{ kind: 'effect', position: { line: 2 } }])
  })
})

describe('half-written code never runs', () => {
  it.each([
    'let i = 0; while (i < 3) { log(i); i++ } return <p>x</p>',
    'useEffect(() => { log(0); log(1); log(2) }, []); return <p>x</p>',
    'return <p>{[0, 1, 2].forEach(i => { log(i) })}x</p>',
    'for (const i of [0, 1, 2]) { log(i); if (i === 2) return <p>some text</p> }',
  ])('%s', async body => {
    const card = openCard()
    const source = `import { log } from "probe"\nexport default function App() { ${body} }`
    for (let at = 0; at <= source.length; at++) {
      await card.show(source.slice(0, at), 'streaming')
      expect(card.log.join('')).toMatch(/^(012)*$/)
    }
    expect(card.log).not.toEqual([])
  })

  it('nor a top-level call whose statement may go on', async () => {
    const card = openCard()
    await card.stream(
      'import { log } from "probe"\nexport default () => <p>x</p>\nconst path = "./"\n  + "build"\nlog(path)\nconst end = 1',
    )
    expect(card.log).toEqual(['./build'])
  })

  it('and a timer that a statement started while streaming is not doubled', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearTimeout', 'clearInterval'] })
    const card = openCard()
    await card.stream(
      'import { log } from "probe"\nsetInterval(() => log("tick"), 1000)\nexport default () => <p>some text to stream</p>',
    )
    vi.advanceTimersByTime(1000)
    card.close()
    vi.useRealTimers()
    expect(card.log).toEqual(['tick'])
  })
})
