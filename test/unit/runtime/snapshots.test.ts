// @vitest-environment happy-dom
// A card in a new frame is whole, or fresh and says so. It is never half of each.
import { beforeEach, describe, expect, it, vi } from 'vitest'
import { COUNTER, openCard, settle } from './card.ts'

beforeEach(({ onTestFinished }) => {
  // This runs last, once the cards have put the timer functions back.
  onTestFinished(() => void vi.useRealTimers())
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] })
})

const libraries = react => ({
  kit: {
    Tabs({ onChange }) {
      const [tab, setTab] = react.useState('a')
      return react.createElement('button', { onClick: () => (setTab('b'), onChange('b')) }, tab)
    },
    Chart({ value }) {
      const [shown, setShown] = react.useState(0)
      react.useLayoutEffect(() => setShown(value), [value])
      return shown
    },
    debounce: work => () => setTimeout(work, 5000),
  },
})

/** `n` counts the clicks, and `extra` runs with each. */
const app = (body: string, extra = '', shown = '""', top = '') => `${top}
export default function App() {
  const [n, setN] = useState(0)
  ${body}
  return <div><button onClick={() => { setN(n + 1); ${extra} }}>{n}:</button>{${shown}}</div>
}`

async function reopened(source: string, act = card => card.click(), next = source) {
  const first = openCard({ libraries })
  await first.show(source)
  await act(first)
  const before = first.text()
  const card = openCard({ libraries, restored: await first.leave() })
  await card.show(next)
  expect(card.faults).toEqual([])
  return { card, before }
}

describe('comes back whole', () => {
  const TABS = 'const TABS = [{ icon: () => 1 }, { icon: () => 2 }]'
  it.each([
    ['state that was never set', app('const [secret] = useState(() => Math.random())', '', 'secret')],
    ['a memo', app('const deck = useMemo(() => [Math.random()], [])', '', 'deck')],
    ['what a mount effect dealt', app('const [deck, deal] = useState(0); useEffect(() => deal(Math.random()), [])', '', 'deck')],
    ['a reducer', app('const [sum, add] = useReducer(sum => sum + 5, 0)', 'add()', 'sum')],
    ...['id.current++', 'id.current += 1', 'id.current = 1 + id.current', 'const box = id; box.current = 8'].map(step => [
      `a ref, after ${step}`,
      app('const id = useRef(7)', step, 'id.current'),
    ]),
    ['a flag in a ref', app('const on = useRef(false)', 'on.current = true', 'String(on.current)')],
    ['a Map and a Date', app('const [map] = useState(() => new Map())', 'map.set(1, new Date(5))', 'String(+map.get(1))')],
    ['a module variable', app('', 'next++', 'next', 'let next = 1')],
    ['a formatter', app('', '', 'money.format(n)', 'const money = new Intl.NumberFormat("en")')],
    ['which module object state holds', app('const [tab, set] = useState(TABS[0])', 'set(TABS[1])', 'TABS.indexOf(tab)', TABS)],
    [
      'which row of its own state is picked',
      app('const [rows] = useState([{}, {}]), [row, pick] = useState(null)', 'pick(rows[1])', 'rows.indexOf(row)'),
    ],
    ['a library that follows its props', app('', '', '<Chart value={n} />', 'import { Chart } from "kit"')],
    [
      'what a guarded mount effect drew',
      app(
        'const box = useRef(null), done = useRef(false); useEffect(() => { if (done.current) return; done.current = true; box.current.append("x") }, [])',
        '',
        '<p ref={box} />',
      ),
    ],
    [
      'a class with its fields',
      `export default class App extends React.Component {
        state = { n: 0, secret: Math.random() }
        clicks = 0
        render() { return <button onClick={() => this.setState({ n: ++this.clicks })}>{this.state.n}:{this.state.secret}:{this.clicks}</button> }
      }`,
    ],
  ])('with %s', async (_, source) => {
    const { card, before } = await reopened(source)
    expect([card.text(), card.startedFresh()]).toEqual([before, false])
    const third = openCard({ libraries, restored: await card.leave() })
    await third.show(source)
    await third.click()
    expect([third.text().slice(0, 2), third.startedFresh()]).toEqual(['2:', false])
  })

  it('with its fields', async () => {
    const source =
      'export default () => <p><textarea /><input type="checkbox" /><select><option>a</option><option>b</option></select></p>'
    const { card } = await reopened(source, async first => {
      await first.type('draft', 'textarea')
      await first.click('input')
      first.find('select').value = 'b'
    })
    const field = card.find<HTMLInputElement>
    expect([field('textarea').value, field('input').checked, field('select').value]).toEqual(['draft', true, 'b'])
  })

  it('with a stopwatch that goes on from its start', async () => {
    const body = `const start = useRef(0), timer = useRef(null), [seconds, set] = useState(0)
      useEffect(() => {
        if (!n) return
        timer.current = setInterval(() => set(Math.floor((Date.now() - start.current) / 1000)), 100)
        return () => clearInterval(timer.current)
      }, [n])`
    const { card } = await reopened(app(body, 'start.current = Date.now()', 'seconds'))
    await vi.advanceTimersByTimeAsync(3000)
    await settle()
    expect([card.text(), card.startedFresh()]).toEqual(['1:3', false])
  })

  it('in each instance of a reordered list, and of parents that rendered at different times', async () => {
    const source = `${COUNTER}function Box() { const [, draw] = useState(0); return <i onClick={() => draw(1)}><Counter /></i> }
      export default function App() {
        const [ids, setIds] = useState([1, 2])
        return <div><Box /><Box /><a onClick={() => setIds([3, 2, 1])} />{ids.map(id => <Counter key={id} />)}</div>
      }`
    const { card } = await reopened(source, async first => {
      await first.click('button', 2)
      await first.click('a')
      await first.click('button', 0)
    })
    expect([card.text(), card.startedFresh()]).toEqual(['n1n0n0n0n1', false])
  })

  it('once its timer has fired', async () => {
    const { card } = await reopened(app('', 'setTimeout(() => {}, 1000)'), async first => {
      await first.click()
      await vi.advanceTimersByTimeAsync(1000)
    })
    expect([card.text(), card.startedFresh()]).toEqual(['1:', false])
  })

  it('into a source that was edited meanwhile, as the edit would have left it', async () => {
    const source = app('const [secret] = useState(() => Math.random()), [title] = useState("old")', '', '[secret, title]')
    const { card, before } = await reopened(source, undefined, source.replace('old', 'new').replace('App', 'Renamed'))
    expect([card.text(), card.startedFresh()]).toEqual([before.replace('old', 'new'), false])
  })
})

describe('starts fresh, and says so', () => {
  const STORE = 'const counter = (() => { let count = 0; return { add: () => ++count, get: () => count } })()'
  it.each([
    ['a timer is pending', app('', 'setTimeout(() => setN(9), 5000)')],
    [
      'a timer is pending under another name',
      app('', 'later(() => setN(9), 5000)', '""', 'const { setTimeout: later } = window'),
    ],
    ["a library's timer is pending", app('', 'debounce(() => setN(9))()', '""', 'import { debounce } from "kit"')],
    ['a timer that follows an await is pending', app('', 'Promise.resolve().then(() => setTimeout(() => setN(9), 5000))')],
    ['a handler started an interval', app('', 'setInterval(() => {}, 5000)')],
    ['a mount effect would start its timer again', app('useEffect(() => { setTimeout(() => setN(n => n), 1) }, [])')],
    ['a mount effect would overwrite a ref', app('const at = useRef(0); useEffect(() => { at.current = Math.random() }, [])')],
    ['state holds a function', app('const [, keep] = useState(null)', 'keep(() => () => 1)')],
    ['a ref holds an instance', app('const game = useRef(null)', 'game.current = new (class {})()')],
    ['a module constant is random', app('', '', '""', 'const SECRET = Math.random()')],
    ['module data was changed', app('', 'ROWS.push(1)', 'ROWS', 'const ROWS = []')],
    ['a store keeps state in a closure', app('', 'counter.add()', '""', STORE)],
    ['it reads the clock of its frame', app('const at = useRef(0)', 'at.current = window.performance.now()')],
    ['a handler changed the DOM', app('const box = useRef(null)', 'box.current.append("x")', '<p ref={box} />')],
    ['it has a canvas', app('', '', '<canvas />')],
    ['a component that is a field has state', app('', '', '<ui.Part />', 'const ui = { Part: () => useState("")[0] }')],
  ])('if %s', async (_, source) => {
    const { card } = await reopened(source)
    expect([card.text(), card.startedFresh()]).toEqual(['0:', true])
    await card.click()
    expect(card.text()).toMatch(/^1:/)
  })

  it('if a library keeps what the reader chose', async () => {
    const source = `import { Tabs } from "kit"
      export default function App() { const [plan, setPlan] = useState("a"); return <p><Tabs onChange={setPlan} />{plan}</p> }`
    const { card, before } = await reopened(source)
    expect([before, card.text(), card.startedFresh()]).toEqual(['bb', 'aa', true])
  })

  it('if a call is pending, but not once it is answered', async () => {
    for (const isAnswered of [false, true]) {
      let isCalling = true
      const first = openCard({ isCalling: () => isCalling })
      await first.show(app(''))
      await first.click()
      await vi.advanceTimersByTimeAsync(1000)
      isCalling = !isAnswered
      const card = openCard({ restored: await first.leave() })
      await card.show(app(''))
      expect([card.text(), card.startedFresh()]).toEqual([isAnswered ? '1:' : '0:', !isAnswered])
      card.close()
    }
  })

  it('if a request has not been answered', async () => {
    vi.stubGlobal('fetch', () => new Promise(() => {}))
    const { card } = await reopened(app('', 'fetch("/rows")'))
    card.close()
    vi.unstubAllGlobals()
    expect(card.startedFresh()).toBe(true)
  })

  it('with its module variables too, if the state makes an edited source throw', async () => {
    const source = app('const [rows, set] = useState(0)', 'set(1); next++', 'next', 'let next = 1')
    const { card } = await reopened(source, undefined, source.replace('set] = useState(0)', 'set] = useState([]); rows.join()'))
    expect([card.text(), card.startedFresh()]).toEqual(['0:1', true])
  })

  it('but says nothing to a reader who did nothing', async () => {
    for (const top of [STORE, 'const SECRET = Math.random()']) {
      const { card } = await reopened(app('', '', '""', top), async () => {})
      expect([card.text(), card.startedFresh()]).toEqual(['0:', false])
      card.close()
    }
  })
})

it('keeps its snapshot through a broken source and a rewrite', async () => {
  const first = openCard()
  await first.show(app(''))
  await first.click()
  const broken = openCard({ restored: await first.leave() })
  await broken.show(app('nope()'))
  const card = openCard({ restored: await broken.leave() })
  await card.stream(app('', '', '"new"'))
  expect([broken.faults.length, card.text(), card.startedFresh()]).toEqual([1, '1:new', false])
})
