import * as FastCheck from 'effect/FastCheck'
import { createRequire } from 'node:module'
import { describe, expect, it } from 'vitest'
import { RULES } from '../../../src/checker/static/index.ts'
import { inlineSource } from '../../../src/contract/source.ts'
import { check } from '../../../src/checker/check.ts'
import { REACT_EXPORTS } from '../../../src/checker/react.ts'
import { card, CASES } from './cases.ts'

const findings = (text: string, cdn = false) => check(inlineSource(text, 'complete'), cdn).findings
const verdicts = (text: string) => findings(text).map(({ severity, rule }) => `${severity} ${rule}`)
const canvas = (files: Record<string, string>) => check({ entry: 'deck.ui4a.tsx', files, phase: 'complete' }, false)

describe.each(CASES)('$rule: $says', ({ rule, broken, corrected, says }) => {
  it('fires at its place, with CRLF too', () => {
    const above = broken.split('‸')[0]!.split('\n')
    const place = { line: above.length, column: above.at(-1)!.length + 1 }
    for (const text of [broken.replace('‸', ''), broken.replace('‸', '').replaceAll('\n', '\r\n')]) {
      const [found, ...others] = findings(text)
      expect(found).toMatchObject({ rule, severity: RULES[rule], ...place })
      expect(`${found.message} ${found.fix}`).toContain(says)
      expect(found.excerpt[found.caret]).toBe(broken.split('‸')[1]![0])
      expect(others).toEqual([])
    }
  })
  it('is quiet once corrected', () => expect(findings(corrected)).toEqual([]))
})

it('has a case for every rule', () => {
  expect(new Set(['source-too-large', ...CASES.map(({ rule }) => rule)])).toEqual(new Set(Object.keys(RULES)))
})

it('refuses a source past the limit, and takes one just inside it', () => {
  const sized = (bytes: number) => card('<p />').padEnd(bytes, ' ')
  expect(verdicts(sized(1024 * 1024 + 1))).toEqual(['error source-too-large'])
  expect(verdicts(sized(1024 * 1024))).toEqual([])
})

it('names several mistakes of syntax in one go, and the links behind them', () => {
  const text = card('<p style={{ top: 1px, left: 2rem }}>a < b <icons[0] /></p>')
  expect(findings(text).map(({ rule }) => rule)).toEqual(['unquoted-value', 'unquoted-value', 'bare-text', 'computed-tag'])
  expect(verdicts(card('<p style={{ top: 1px }}>{missing}</p>'))).toEqual(['error unquoted-value', 'error unbound-name'])
})

describe('a fault is an error only if the first render is sure to meet it', () => {
  const state = 'const [on, setOn] = useState(false), [rows] = useState([]), [tab] = useState("a")'
  it.each([
    ['at the top level', card('<p />', '', 'const a = missing')],
    ['in an effect', card('<p />', 'useEffect(() => { missing() }, [])')],
    ['in a helper component', card('<div><Row /></div>', '', 'const Row = memo(() => <p>{missing}</p>)')],
    ['in a function that is called', card('<p>{label()}</p>', '', 'function label() { return missing }')],
    ['for each of some items', card('<p>{ROWS.map(row => <Missing />)}</p>', '', 'const ROWS = [1]')],
    ['on the first tab', card('<p>{tab === "a" && missing}</p>', state)],
    ['past a return that is not taken', card('<p>{missing}</p>', `${state}\nif (on) return null`)],
    ['in a class', 'export default class Card extends React.Component { render() { return missing } }'],
    ['in a root exported later', 'const Card = () => missing\nexport { Card as default }'],
    ['in the only exported component', 'export const Card = () => <p>{missing}</p>'],
  ])('error: %s', (_, text) => expect(verdicts(text)).toEqual(['error unbound-name']))

  it.each([
    ['in a handler', card('<button onClick={() => missing()}>go</button>')],
    ['in a function that nothing calls', card('<p />', '', 'function unused() { return unused() + missing }')],
    ['behind state', card('<p>{on && missing}</p>', state)],
    ['on another tab', card('<p>{tab === "b" ? missing : 1}</p>', state)],
    ['for each of no items', card('<p>{rows.map(row => missing)}</p>', state)],
    ['past a return that is taken', card('<p>{missing}</p>', `${state}\nif (!on) return null`)],
    ['where it is caught', card('<p />', 'try { missing() } catch {}')],
    ['in children that may be dropped', card('<Tab><Row /></Tab>', '', 'const Tab = () => <p />, Row = () => missing')],
    ['in an element kept for later', card('<p />', 'const later = <Row />', 'const Row = () => missing')],
  ])('warning: %s', (_, text) => expect(verdicts(text)).toEqual(['warning unbound-name']))

  it.each([
    [
      'after a guard on a prop',
      card('<Modal />', '', 'function Modal({ open }) { if (!open) return null; useRef(); return <p /> }'),
    ],
    ['for each item', card('<p />', 'const refs = [1, 2].map(() => useRef())')],
  ])('a hook %s is a warning', (_, text) => expect(verdicts(text)).toEqual(['warning conditional-hook']))

  it.each([
    [
      'types',
      'interface A extends B<C> { d: E; f(g: H): I }\ntype J = K[typeof l]\ndeclare const m: N\nclass O<P> implements Q {}\nconst r = 1 as S',
    ],
    ['an enum', 'enum Size { Small = 1, Large = Small * 2 }\nconst a = Size.Large'],
    ['labels and keys', 'outer: for (const a of [1]) { const { b: c = 1 } = { b: a }; continue outer }'],
    ['a global that is tested for', 'const a = typeof Chart === "undefined" ? 1 : Chart'],
    ['a global that the card makes', 'window.shared = 1\nconst a = shared'],
    [
      'a type named like an import',
      'import { Line } from "recharts"\ninterface Line { a: 1 }\nimport type { Row } from "./row"\nconst Row = 1',
    ],
    ['an import that is never used', 'import { Nothing } from "./nowhere"'],
    ['a parameter property', 'class Point { constructor(private x: number, public y = 0) { alert(x + y) } }'],
    ['a generic arrow', 'const same = <T,>(a: T) => a'],
  ])('no finding: %s', (_, head) => expect(findings(card('<React.Fragment><svg:a /></React.Fragment>', '', head))).toEqual([]))
})

describe('packages', () => {
  const text = card('<Label />', '', 'import { Label } from "tiny-label"')
  it('names one from the CDN as skipped', () => {
    expect(check(inlineSource(text, 'complete'), true)).toMatchObject({
      findings: [],
      skipped: [{ what: 'the package "tiny-label"' }],
    })
  })
  it('refuses it when the CDN is off', () =>
    expect(findings(text)).toMatchObject([{ severity: 'error', message: expect.stringContaining('cdn is off') }]))

  it.each(['@18', 'https://esm.sh/'])('reads a built-in one spelled with %s as the plain one', spelling => {
    const spelled = (name: string) => (spelling.startsWith('@') ? name + spelling : spelling + name)
    const head = `import R, { useRef } from "${spelled('react')}"\nimport { Invented } from "${spelled('lucide-react')}"`
    expect(verdicts(card('<Invented />', 'useRef(R.version)', head))).toEqual(['warning unknown-icon'])
    expect(verdicts(card('<p />', 'R.nothing()', head))).toEqual(['error unknown-export'])
  })

  it.each(Object.entries(REACT_EXPORTS))('knows the exports of %s', (specifier, names) => {
    const developmentOnly = /^__|^(?:act|captureOwnerStack)$/
    expect(names).toEqual(Object.keys(createRequire(import.meta.url)(specifier)).filter(name => !developmentOnly.test(name)))
  })
})

describe('a canvas', () => {
  const entry = 'import { Face } from "./deck/parts"\nimport "./deck/look.css"\nexport default () => <Face />'
  const files = {
    'deck.ui4a.tsx': entry,
    'deck/look.css': '.a { color: red }',
    'deck/parts/index.ts': 'export * from "./Face"\nexport const size = <number>(<unknown>1)',
    'deck/parts/Face.tsx':
      'import names from "../names.json"\nimport { size } from "."\nexport const Face = () => <p>{names[size]}</p>',
    'deck/names.json': '["a", "b"]',
  }
  it('links across files, cycles included', () => expect(canvas(files)).toEqual({ findings: [], skipped: [] }))

  it.each([
    ['deck.ui4a.tsx', entry.replaceAll('Face', 'Faces'), { rule: 'unknown-export', fix: 'Did you mean Face?' }],
    ['deck.ui4a.tsx', entry.replace('./deck/parts', './parts'), { rule: 'unknown-module', fix: 'Did you mean "./deck/parts"?' }],
    [
      'deck.ui4a.tsx',
      entry.replace('./deck/parts', '../../secret'),
      { rule: 'unknown-module', fix: expect.stringContaining('nothing outside') },
    ],
    ['deck/names.json', '["a",\n "b"\n "c"]', { rule: 'syntax', line: 3 }],
    ['deck/look.css', '.a {\n  position: fixed }', { rule: 'fixed-position', line: 2, column: 3 }],
  ])('finds a fault in %s', (file, text, expected) =>
    expect(canvas({ ...files, [file]: text }).findings).toMatchObject([{ file, ...expected }]),
  )

  it('follows the first render into a module', () => {
    const found = canvas({
      'deck.ui4a.tsx': 'import Face from "./deck/Face"\nexport default () => <Face />',
      'deck/Face.tsx': 'export default () => missing',
    })
    expect(found.findings).toMatchObject([{ file: 'deck/Face.tsx', severity: 'error' }])
  })

  it('gives only warnings for a module that nothing imports yet', () => {
    expect(canvas({ ...files, 'deck/Later.tsx': 'export default () => <p><b></p>' }).findings).toMatchObject([
      { file: 'deck/Later.tsx', severity: 'warning' },
    ])
  })
})

it('never throws, and points inside the source, however a card is damaged', () => {
  const damage = FastCheck.tuple(
    FastCheck.constantFrom(...CASES),
    FastCheck.nat(),
    FastCheck.nat(6),
    FastCheck.constantFrom(...'<>{}()[]"`/=,.中 ', '', '</p>', 'const a;', 'export '),
  )
  FastCheck.assert(
    FastCheck.property(damage, ([{ corrected }, position, length, inserted]) => {
      const at = position % corrected.length
      const text = corrected.slice(0, at) + inserted + corrected.slice(at + length)
      for (const { line, column } of findings(text)) expect(column).toBeLessThanOrEqual(text.split('\n')[line - 1]!.length + 1)
    }),
    { seed: 7, numRuns: Number(process.env.RUNS ?? 1000) },
  )
})

it('reports at most 100 findings of a rule, errors first, and counts the rest', () => {
  const later = Array.from({ length: 150 }, (_, n) => `later${n}`).join()
  const { findings, skipped } = check(
    inlineSource(`export default () => <p onClick={() => [${later}]}>{missing}</p>`, 'complete'),
    false,
  )
  const unbound = findings.filter(({ rule }) => rule === 'unbound-name')
  expect(unbound).toHaveLength(100)
  expect(unbound.at(-1)).toMatchObject({ severity: 'error', message: 'missing is not defined.' })
  expect(skipped.map(({ what }) => what)).toEqual(['51 more of unbound-name'])
})
