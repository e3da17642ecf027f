// @vitest-environment happy-dom
import './production.ts'
import * as React from 'react'
import { describe, expect, it, vi } from 'vitest'
import { messageOf } from '../../../src/frame/runtime/errors.ts'
import { createGuard } from '../../../src/frame/runtime/guard.ts'
import { openCard, settle } from './card.ts'

const P = '<p>{"ok-" + 6 * 7}</p>'
const charts = { Pie: () => React.createElement('p', null, 'ok-42'), Bar: () => null }

const FORMS: Record<string, string> = {
  function: `export default function Card() { return ${P} }`,
  'lower-case function': `export default function card() { return ${P} }`,
  'anonymous function': `export default function () { return ${P} }`,
  arrow: `export default () => ${P}`,
  'later identifier': `const Card: React.FC<{ a?: 1 }> = () => ${P};\nexport default Card;`,
  'earlier identifier': `export default Card\nfunction Card() { return ${P} }`,
  memo: `import { memo } from "react"\nconst Card = () => ${P}\nexport default memo(Card)`,
  class: `import { Component } from "react"\nexport default class extends Component<{}, {}> { render() { return ${P} } }`,
  'higher-order': `const wrap = (C) => (props) => <C {...props} />\nconst Card = () => ${P}\nexport default wrap(Card)`,
  element: `export default ${P}`,
  list: `function Card() { return ${P} }\nexport { Card as default }`,
  'only named': `export const SIZE = 1\nexport const Card = () => ${P}`,
  'named with a helper': `export const Part = () => ${P}\nexport function Card() { return <Part /> }`,
  'no imports': '"use client"\nexport default () => <Fragment>ok-{useState(6)[0] * React.useState(7)[0]}</Fragment>',
  'hooks from React':
    'import * as React from "react"\nconst { useState } = React\nexport default () => <>ok-{useState(42)[0]}</>',
  'missing stylesheet': `import "./a.css"\nimport styles from "./b.module.css"\nexport default () => <div className={styles.box}>${P}</div>`,
  'types only': `import type A from "a"\nimport { type B, C } from "b"\nimport { FC } from "react"
    export type D = C; export interface E { f: <T>(x: T) => T }\nexport type { A }\nconst Card: FC = () => ${P}\nexport default Card`,
  'named like an import': 'import { Pie } from "charts"\nexport default function Pie() { return <Pie /> }',
  'top-level await': 'const n = await Promise.resolve(42)\nexport default () => <p>ok-{n}</p>',
  'dynamic import': 'const { Pie } = await import("charts")\nexport default () => <Pie />',
  'BOM and CRLF': `\ufeffconst A = \`ok-\r\n\`.trim()\r\nexport default () => (\r\n  <p>\r\n    {A}42\r\n  </p>\r\n)\r\n`,
  'enum and parameter properties': `export enum E { A = 6 }\nconst enum F { B = 7 }\nclass K { constructor(public n: number) {} }
    export default () => <p>ok-{new K(E.A * F.B).n}</p>`,
  'var in a block': 'for (var i = 0; i < 42; i++);\nexport default () => <p>ok-{i}</p>',
  'loops of every shape': `let n = 0\nouter: for (;;) { do n++; while (n < 40); if (n) for (const _ of [1, 2]) n++; else n = 0; break outer }
    export default () => <p>ok-{n}</p>`,
  'a component called as a function': 'const Cell = (a, b) => <p>ok-{a * b}</p>\nexport default () => Cell(6, 7)',
  'children told apart by type': `const Tab = () => ${P}\nTab.role = "tab"
    const Tabs = ({ children }) => React.Children.toArray(children).filter(child => child.type === Tab && child.type.role === "tab")
    export default () => <Tabs><Tab /><i>no</i></Tabs>`,
  'names in other scripts': `const 标题 = "ok-42"\nconst 卡片 = () => <p>{标题}</p>\nexport default () => <卡片 />`,
}

describe.each(['show', 'stream'] as const)('module forms, by %s', way => {
  it.each(Object.entries(FORMS))('%s', async (_, source) => {
    const card = openCard({ packages: { charts } })
    const ok = await card[way](source)
    expect([card.faults, card.text(), ok]).toEqual([[], 'ok-42', true])
  })
})

describe('faults name their cause and place', () => {
  const app = (body: string) => `export default function App() {\n${body}\n}`
  const cases: Array<[string, string, RegExp, number, number]> = [
    [app('  return <p>{missing.name}</p>'), 'render', /missing is not defined/, 2, 14],
    [app('  return <div><Gone /></div>'), 'render', /Gone is not defined/, 2, 16],
    [app('  return <div><Text /></div>'), 'render', /Text is not defined/, 2, 16],
    [app('  return <div><React.Nope /></div>'), 'render', /type is undefined/, 2, 15],
    [app('  return <p>{{ a: 1 }}</p>'), 'render', /object with the keys \{a\}/, 2, 10],
    [app('  const a: number = 1; throw new Error("boom")'), 'render', /^boom$/, 2, 30],
    [app('  useEffect(() => { throw new Error("late") })\n  return <p />'), 'effect', /late/, 2, 27],
    [app('  const [n, set] = useState(0)\n  set(n + 1)'), 'render', /Too many re-renders/, 1, 16],
    [app('  return <p><App /><App /></p>'), 'render', /App renders itself/, 1, 16],
    [app('  const a = 1\n  const a = 2\n  return <p />'), 'compile', /already been declared/, 3, 9],
    [app('  return <div><p>a</div></p>'), 'compile', /Expected the closing tag <\/p>/, 2, 19],
    [app('  return <div>\n<p>a\n</div>\nconst b = 1'), 'compile', /closing tag <\/p>/, 4, 1],
    [app('  const f = (a: number): number => {\n    return a +* 2\n  }'), 'compile', /Unexpected token/, 3, 15],
    [app('  const f = async <T,>(a) => {\n    return { size: 11px }\n  }'), 'compile', /Unexpected token/, 3, 22],
    ['const a = b + 1\nconst b = 1\nexport default () => <p />', 'module', /before initialization/, 1, 11],
    ['const a = 1\nfunction a() {}\nexport default () => <p />', 'compile', /a is declared twice/, 2, 10],
    ['import { Pie, Donut } from "charts"\nexport default () => <Donut />', 'link', /no export named Donut.*Pie, Bar/, 1, 15],
    ['import x from "nowhere"\nexport default () => <p>{x}</p>', 'package', /nowhere/, 1, 8],
    ['import x from "../secret"\nexport default () => <p>{x}</p>', 'link', /Cannot find "..\/secret"/, 1, 8],
    [
      'import { Pie } from "charts"\nconst Pie = () => <Pie />\nexport default Pie',
      'compile',
      /both imported and declared/,
      2,
      7,
    ],
    ['namespace N { export const a = 1 }\nexport default () => <p />', 'compile', /namespace/, 1, 1],
    ['const App = () => <p />', 'link', /export default/, 1, 1],
    ['\ufeffconst a = "é"\r\n\r\nconst b = a.x.y\r\nexport default () => <p />', 'module', /undefined/, 3, 15],
  ]
  describe.each(['show', 'stream'] as const)('by %s', way => {
    it.each(cases)('%j', async (source, kind, message, line, column) => {
      const card = openCard({ packages: { charts } })
      await card[way](source)
      expect(card.faults).toEqual([
        { kind, message: expect.stringMatching(message), position: { file: 'card.tsx', line, column } },
      ])
    })
  })

  it("in Firefox's stack format, from code that an earlier prefix left running", async () => {
    const card = openCard()
    await card.stream(
      `import { log } from "probe"\n${app('  useEffect(() => log(() => new Error("x")), [])\n  return <p>some more text</p>')}`,
    )
    const error = (card.log[0] as () => Error)()
    const [, url] = /(live-ui-script[^)\n]*)/.exec(error.stack!)!
    card.runtime.report('handler', { message: 'x', stack: `App/<@${url}\nrun@frame.js:1:2\n` })
    expect(card.faults).toMatchObject([{ kind: 'handler', position: { line: 3, column: 29 } }])
  })

  it('in words, where React gives only a number', () => {
    const error = new Error('Minified React error #137; visit https://react.dev/errors/137?args[]=input for the full message')
    expect(messageOf(error)).toBe('<input> is a void element and cannot have children.')
  })

  it('when the root is not a component', async () => {
    const card = openCard()
    await card.show('export default 42')
    expect(card.faults).toMatchObject([{ kind: 'link', message: expect.stringMatching(/must be a component/) }])
  })
})

it('a timer cannot start the same endless loop at full length again', () => {
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now++)
  const guard = createGuard(() => {})
  const spin = () => {
    const start = now
    guard.reset()
    expect(() => {
      for (;;) guard.tick()
    }).toThrow(/2 s/)
    return Math.round((now - start) / 100) * 100
  }
  const lengths = [spin(), spin()]
  guard.restoreLimit()
  expect([...lengths, spin()]).toEqual([2000, 100, 2000])
  guard.dispose()
  clock.mockRestore()
})

describe('several files', () => {
  it('resolve with or without an extension, through index files, as JSON and as CSS', async () => {
    const card = openCard()
    await card.files({
      'app.ui4a.tsx': `import { Face, label } from "./app/parts"\nimport data, { size } from "./app/data.json"\nimport "./app/look.css"
        import * as deck from "./app/deck.js"\nexport default () => <p><Face />{label(data.size + size)}{Object.keys(deck)}</p>`,
      'app/parts/index.ts': 'export { default as Face } from "./Face"\nexport * from "../deck"',
      'app/parts/Face.jsx': 'export default () => <b>face</b>',
      'app/deck.ts': 'export const label = <T>(text: T) => <string>("-" + text)',
      'app/data.json': '\ufeff{ "size": 2 }',
      'app/look.css': 'b { color: red }',
    })
    expect([card.faults, card.text(), document.head.textContent]).toEqual([[], 'face-4label', 'b { color: red }'])
    card.close()
    expect(document.head.textContent).toBe('')
  })

  it('may form a cycle, and share a variable', async () => {
    const card = openCard()
    await card.files({
      'app.ui4a.tsx': `import { Tree, count, bump, early } from "./app/tree"\nexport const NAME = "leaf"\nexport function twice(n) { return 2 * n }
        export default function App() { const [, draw] = useState(0); return <button onClick={() => draw(bump())}><Tree />{count}{early}</button> }`,
      'app/tree.tsx': `import { NAME, twice } from "../app.ui4a"\nexport let count = 0\nexport const bump = () => ++count
        export const early = twice(2)\nexport const Tree = () => <i>{NAME}</i>`,
    })
    await card.click()
    expect([card.faults, card.text()]).toEqual([[], 'leaf14'])
  })

  it('load lazily', async () => {
    const card = openCard()
    await card.files({
      'app.ui4a.tsx': 'const Late = React.lazy(() => import("./app/late"))\nexport default () => <Late />',
      'app/late.tsx': 'export default () => <p>late</p>',
    })
    await settle()
    await expect.poll(card.text).toBe('late')
  })

  it('stream, whichever is being written', async () => {
    const card = openCard()
    const entry = { 'app.ui4a.tsx': 'import { Part } from "./app/part"\nexport default () => <div>a<Part /></div>' }
    await card.files({ ...entry, 'app/part.tsx': 'export function Part() { return <p>hal' }, 'streaming', 'app/part.tsx')
    expect(card.text()).toBe('ahal')
  })

  it('name the file of a fault', async () => {
    const card = openCard()
    const entry = { 'app.ui4a.tsx': 'import { a } from "./app/a"\nexport default () => <p>{a()}</p>' }
    await card.files({ ...entry, 'app/a.ts': '\nexport const a = () => nope' })
    await card.files({ ...entry, 'app/a.ts': 'export const b = 1' })
    await card.files({ ...entry, 'app/a.json': '{\n  "a": 1,\n}' })
    expect(card.faults).toMatchObject([
      { kind: 'render', position: { file: 'app/a.ts', line: 2, column: 24 } },
      { kind: 'link', message: '"./app/a" has no export named a. It exports: b.', position: { file: 'app.ui4a.tsx', line: 1 } },
      { kind: 'compile', position: { file: 'app/a.json', line: 3 } },
    ])
  })
})
