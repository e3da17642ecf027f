// @vitest-environment happy-dom
// A card that was streamed or edited ends as one that was loaded whole would.
import { describe, expect, it } from 'vitest'
import { openCard, PAUSE, settle } from './card.ts'

const React = await import('react')
const packages = {
  library: {
    useFirst: value => React.useState(value)[0],
    paint: selector => document.querySelector(selector)?.append('drawn'),
  },
}

const app = (body: string, before = '', after = '') => `${before}\nexport default function App() { ${body} }\n${after}\n`
const LATE_TARGET = 'return <div><h1>T</h1><p id="target" /></div>'

it.each([
  [
    'a helper that finds an element',
    'Tdrawn',
    app(
      `useEffect(() => { draw() }, []); ${LATE_TARGET}`,
      'const draw = () => document.getElementById("target")?.append("drawn")',
    ),
  ],
  [
    'a library that finds an element',
    'Tdrawn',
    app(`useEffect(() => { paint("#target") }, []); ${LATE_TARGET}`, 'import { paint } from "library"'),
  ],
  [
    'a ref from a custom hook',
    'Tdrawn',
    app(
      'const box = useBox(); useEffect(() => { box.current?.append("drawn") }, []); return <div><h1>T</h1><p ref={box} /></div>',
      'const useBox = () => useRef(null)',
    ),
  ],
  ...['target', 'into', 'boxRef'].map(name => [
    `a child's effect on an element from the prop ${name}`,
    'Tdrawn',
    app(
      `const box = useRef(null); return <div><Pen ${name}={box} /><h1>T</h1><p ref={box} /></div>`,
      `function Pen({ ${name} }) { useEffect(() => { ${name}.current?.append("drawn") }, []); return null }`,
    ),
  ]),
  ...[
    ['by its id', 'useEffect(() => { document.getElementById("target")?.append("drawn") }, [])'],
    ['through window', 'useEffect(() => { window.document.getElementById("target")?.append("drawn") }, [])'],
    ['from a context', 'const box = useContext(Box); useEffect(() => { box.current?.append("drawn") }, [])'],
    ['from a module variable', 'useEffect(() => { node?.append("drawn") }, [])'],
    ['from a module object', 'useEffect(() => { nodes.box?.append("drawn") }, [])'],
    [
      'in a ref that it also assigns',
      'const box = useContext(Box); useEffect(() => { box.current?.append("drawn"); if (!box) box.current = 1 }, [])',
    ],
  ].map(([how, body]) => [
    `a child's effect that finds an element ${how}`,
    'Tdrawn',
    app(
      `const box = useRef(null)
      return <Box value={box}><Pen /><h1>T</h1><p id="target" ref={p => { box.current = node = nodes.box = p }} /></Box>`,
      `const Box = createContext(null), nodes = {}\nlet node\nfunction Pen() { ${body}; return null }`,
    ),
  ]),
  [
    "a class's mount that draws on a later element",
    'Tdrawn',
    app(
      'return <div><Pen /><h1>T</h1><p id="target" /></div>',
      'class Pen extends React.Component { componentDidMount() { document.getElementById("target")?.append("drawn") } render() { return null } }',
    ),
  ],
  [
    'an effect on an element that comes through state',
    'some words!',
    app(
      'const [node, setNode] = useState(null); useEffect(() => { node?.append("!") }, [node]); return <p ref={setNode}><b>some</b> <b>words</b></p>',
    ),
  ],
  [
    'a library hook that keeps its first argument',
    '123456',
    app('return <p>{useFirst(ROWS)}</p>', 'import { useFirst } from "library"', 'const ROWS = [1, 2, 3, 4, 5, 6]'),
  ],
  [
    'state made from children',
    'A',
    app(
      'return <Tabs><p id="a">A</p><p id="b">B</p></Tabs>',
      `function Tabs({ children }) {
    const tabs = React.Children.toArray(children), [on] = useState(tabs[0]?.props.id)
    return <div>{tabs.filter(tab => tab.props.id === on)}</div>
  }`,
    ),
  ],
  [
    'a setter with the name of a timer',
    '6',
    app(
      'const [interval, setInterval] = useState(5); useEffect(() => { setInterval(n => n + 1) }, []); return <p>{interval}</p>',
    ),
  ],
  [
    'a capitalised helper that is given undefined',
    'b',
    app('return <p>{TAG}</p>', 'const Tag = (label, note) => <b>{label}{note}</b>\nconst TAG = Tag("b", undefined)'),
  ],
])('streaming does not change %s', async (_, text, source) => {
  const card = openCard({ packages })
  await card.stream(source)
  expect([card.faults, card.text()]).toEqual([[], text])
})

describe('state that is set while its initial value is being written', () => {
  const list = (rows: string) =>
    app(
      'const [rows, setRows] = useState(ROWS); return <button onClick={() => setRows(rows.slice(1))}>{rows}</button>',
      '',
      `const ROWS = [${rows}]`,
    )

  it('gets the rest of a list, but nothing from a later edit or rewrite', async () => {
    const card = openCard()
    await card.stream(list(`1, 2, ${PAUSE}3, 4, 5, 6`), () => card.click())
    expect(card.text()).toBe('23456')
    await card.show(list('1, 2, 3, 4, 5, 6, 7'))
    await card.stream(list('1, 2, 3, 4, 5, 6, 7, 8'))
    expect(card.text()).toBe('23456')
  })

  it('gets the rest of an object, in a reducer', async () => {
    const body =
      'const [{ n, rows, last }, add] = useReducer(old => ({ ...old, n: old.n + 1 }), { n: 0, rows: ROWS }); return <button onClick={add}>{n}:{rows}{last}</button>'
    const card = openCard()
    await card.stream(app(body, '', `const ROWS = [1, 2, ${PAUSE}3, 4]`), () => card.click())
    expect(card.text()).toBe('1:1234')
  })
})

it('an edit to the formula in an effect shows', async () => {
  const source = (factor: number) =>
    app(`const [n, setN] = useState(1), [result, setResult] = useState(0)
    useEffect(() => { setResult(n * ${factor}) }, [n])
    return <button onClick={() => setN(n + 1)}>{n}:{result}</button>`)
  const card = openCard()
  await card.show(source(10))
  await card.click()
  await card.show(source(100))
  expect(card.text()).toBe('2:200')
})

describe('an effect that drew on an element', () => {
  const source = (markup: string) =>
    app(`const box = useRef(null); useEffect(() => { box.current?.append("drawn") }, []); return <div><h1>T</h1>${markup}</div>`)

  it.each([
    ['show', '<p ref={box} />', '<section><p ref={box} /></section>'],
    ['show', '', '<p ref={box} />'],
    ['stream', '<p ref={box} />', '<p ref={box} title="new" />'],
    ['show', '<p ref={box} />', '<p ref={box} title="new" />'],
  ] as const)('has drawn once on the one that is there: %s %j as %j', async (way, before, after) => {
    const card = openCard()
    await card.show(source(before))
    await card[way](source(after))
    expect(card.text()).toBe('Tdrawn')
  })
})

describe('a mount effect that an added hook repeats', () => {
  async function remounted(source: string, clicks: number) {
    const card = openCard()
    await card.show(source)
    for (let count = 0; count < clicks; count++) await card.click()
    await card.show(source.replace('const [', 'useId(); const ['))
    return card
  }

  it('does not double text that it empties and fills', async () => {
    const card = await remounted(
      app(`const [text, setText] = useState("")
      useEffect(() => { setText(""); Promise.resolve().then(() => setText(old => old + "abc")) }, [])
      return <p>{text}</p>`),
      0,
    )
    await settle()
    expect(card.text()).toBe('abc')
  })

  it('does not empty a list that the reader filled', async () => {
    const card = await remounted(
      app(`const [rows, setRows] = useState([])
      useEffect(() => { setRows([]) }, [])
      return <button onClick={() => setRows(old => [...old, "x"])}>{rows}</button>`),
      2,
    )
    await card.click()
    expect(card.text()).toBe('xxx')
  })
})
