import { expect, it } from 'vitest'
import { rootName } from '../../../src/markdown/rootName.ts'
import { currentVersions, fencesOf, idOf, resolveFences } from '../../../src/markdown/versions.ts'
import { block, namedFence, patchFence } from '../../support/patches.ts'
import { fence } from '../../support/script.ts'

const card = (root, text) => `export default function ${root}() { return <p>[${text}]</p> }`
const change = (from, to, id?) => patchFence(block(`[${from}]`, `[${to}]`), id)
const stopped = text => ({ text: text.slice(0, -4), unfinished: true })

function outcomesOf(...replies) {
  const fences = replies.flatMap((reply, at) =>
    fencesOf(at + 1, 1, [reply.text ?? reply], reply.unfinished === true).map(found => ({ ...found, repairs: reply.repairs })),
  )
  return resolveFences(fences)
}

/** Each card as its id, its version's number and its text. */
function cardsOf(...replies) {
  const cards = currentVersions(outcomesOf(...replies))
  return cards.map(version => `${idOf(cards, version)} ${version.number} ${/\[(.*)\]/.exec(version.source)[1]}`)
}

it.each([
  ['export default function Loan() {}', 'Loan'],
  ['import a from "a"; export default async function Loan() {}', 'Loan'],
  ['const Loan = () => null\nexport default Loan', 'Loan'],
  ['export default React.memo(forwardRef<A, B>(function Loan() {}))', 'Loan'],
  ['export default memo(Loan)', 'Loan'],
  ['export default class Loan extends Component {}', 'Loan'],
  ['export { Row, Loan as default }', 'Loan'],
  ['export const RATE = 1\nexport function Loan() {}', 'Loan'],
  ['const a = `\nexport default function Sample() {}`\n// export default Old\nexport default function 贷款() {}', '贷款'],
  ['export const Row = () => null\nexport default () => <p />', 'card'],
  ['export default function () {}', 'card'],
  ['export default memo(() => <p />)', 'card'],
  ['export default props => <p />', 'card'],
])('names %s', (source, name) => expect(rootName(source)).toBe(name))

it('patches the card that an id names, or else the one written or changed last', () => {
  const two = `${namedFence(card('App', 'a'), 'loan')}\n${fence(card('TipJar', 'b'))}`
  expect(cardsOf(two, change('b', 'c'))).toEqual(['loan 1 a', 'TipJar 2 c'])
  expect(cardsOf(two, `${change('a', 'c', 'loan')}\n${change('c', 'd')}`)).toEqual(['TipJar 1 b', 'loan 3 d'])
  expect(cardsOf(two, change('b', 'c', 'tip-jar'), change('a', 'd', 'App'))).toEqual(['TipJar 2 c', 'loan 2 d'])
})

it('makes a card with the same id the next version, and one with the same root another card', () => {
  expect(cardsOf(namedFence(card('A', 'a'), 'x'), namedFence(card('B', 'b'), 'x'))).toEqual(['x 2 b'])
  const twins = [fence(card('App', 'a')), fence(card('App', 'b'))]
  expect(cardsOf(...twins, change('b', 'c', 'App'), change('a', 'd', 'App#1'))).toEqual(['App#2 2 c', 'App#1 2 d'])
})

it('changes nothing for a patch that fails or is stopped, or for a new version that is stopped', () => {
  const first = namedFence(card('App', 'a'), 'x')
  const half = patchFence(`${block('[a]', '[b]')}\n${block('missing', 'c')}`)
  for (const reply of [half, change('a', 'b', 'other'), stopped(change('a', 'b')), stopped(namedFence(card('App', 'b'), 'x'))])
    expect(cardsOf(first, reply, change('a', 'z'))).toEqual(['x 2 z'])
  expect(outcomesOf(first, change('a', 'b', 'other'))[1].failure).toMatchObject({ reason: 'no-card', known: ['x'] })
})

it('takes a card written whole in a repair as the next version of the broken card most like it', () => {
  const [a, b] = [`// one\n${card('A', 'a')}`, `// two\n${card('B', 'b')}`]
  const repairs = [0, 1].map(index => ({ turn: 1, step: 1, index }))
  const repair = { text: fence(b.replace('[b]', '[c]')), repairs }
  expect(cardsOf(`${fence(a)}\n${fence(b)}`, repair)).toEqual(['A 1 a', 'B 2 c'])
})
