// @vitest-environment happy-dom
// A streamed card is the card that a whole compile gives, at each prefix and at the end.
import * as fc from 'effect/FastCheck'
import { expect, it } from 'vitest'
import { Scanner } from '../../../src/compiler/stream/Scanner.ts'
import { openCard } from './card.ts'

const { node } = fc.letrec<{ node: string; children: string }>(tie => ({
  children: fc.array(tie('node'), { minLength: 1, maxLength: 4 }).map(nodes => nodes.join('')),
  node: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      'plain text ',
      '\n    ',
      '\n    it\'s &amp; "so"\n  ',
      '{total}',
      '{/* a } note */}',
      '<br />',
      '{`a${total}`}',
      '<Badge n={ROWS.length} />',
    ),
    tie('children').map(inner => `<div title="a title that is long enough to be set aside">${inner}</div>`),
    tie('children').map(inner => `<>${inner}</>`),
    tie('children').map(inner => `{total > 1 ? (<b>${inner}</b>) : <i>no</i>}`),
    tie('children').map(
      inner => `{ROWS.map(row => { const text = row.name + total; return <span key={text}>{text}${inner}</span> })}`,
    ),
  ),
}))

const PARTS = [
  'const ROWS = [{ name: "first" }, { name: "second" }, { name: "third" }];\n',
  'function Badge({ n }: { n: number }) { const [start] = useState(n); return <em>{start}</em> }\n',
  'function sum(rows) { let n = 0; for (const row of rows) n += row.name.length; return n }\n',
]

const root = (markup: string) => `export default function App() {
  const total = useMemo(() => sum(ROWS), [])
  const [clicks, setClicks] = useState(() => ROWS.length)
  useEffect(() => setClicks(n => n + 1), [])
  return <main><button onClick={() => setClicks(clicks + total)}>{clicks}</button>${markup}</main>
}\n`

const chunks = fc.integer({ min: 5, max: 90 })
const OPTIONS = { seed: 20_240_611, numRuns: 20 }

it('at the end, in any order of statements and with any chunks', async () => {
  const sources = node
    .chain(markup => fc.shuffledSubarray([...PARTS, root(markup)], { minLength: 4 }))
    .map(parts => parts.join(''))
  const property = fc.asyncProperty(sources, chunks, async (source, chunk) => {
    const [streamed, whole] = [openCard(), openCard()]
    for (let end = chunk; end < source.length; end += chunk) await streamed.show(source.slice(0, end), 'streaming')
    for (const card of [streamed, whole]) {
      await card.show(source)
      await card.click()
      expect(card.faults).toEqual([])
    }
    expect(streamed.container.innerHTML).toBe(whole.container.innerHTML)
  })
  await fc.assert(property, OPTIONS)
})

it('at a prefix, where it is put together from pieces', async () => {
  const markups = fc.array(node, { minLength: 2, maxLength: 4 }).map(nodes => nodes.join(''))
  const property = fc.asyncProperty(markups, chunks, fc.integer({ min: 10, max: 40 }), async (markup, chunk, short) => {
    const prefix = PARTS.join('') + root(markup).slice(0, -Math.min(short, markup.length))
    const [streamed, whole] = [openCard(), openCard()]
    for (let end = chunk; end < prefix.length + chunk; end += chunk) await streamed.show(prefix.slice(0, end), 'streaming')
    const scanner = new Scanner(true)
    scanner.advance(prefix)
    expect(await whole.show(scanner.completed())).toBe(true)
    expect(streamed.find('button').textContent).toBe('4')
    expect(streamed.container.innerHTML.replace(/\s+</g, '<')).toBe(whole.container.innerHTML.replace(/\s+</g, '<'))
  })
  await fc.assert(property, OPTIONS)
})
