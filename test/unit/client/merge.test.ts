import * as fc from 'effect/FastCheck'
import { expect, it } from 'vitest'
import { merge } from '../../../src/engine/cards/merge.ts'

const text = (value: unknown) => (value === null ? null : JSON.stringify(value))
const merged = (base: unknown, mine: unknown, theirs: unknown) => JSON.parse(merge(text(base), text(mine), text(theirs), 'mine')!)
const set = (...value: unknown[]) => ({ $dsh: 'Set', value })
const map = (...value: unknown[]) => ({ $dsh: 'Map', value })
const todo = (id: number, text: string, done = false) => ({ id, text, done })

// oxfmt-ignore
it.each([
  ['both append', ['a'], ['a', 'm'], ['a', 't'], ['a', 't', 'm']],
  ['both prepend', ['a'], ['m', 'a'], ['t', 'a'], ['t', 'm', 'a']],
  ['one removes and one appends', ['a', 'b'], ['b'], ['a', 'b', 't'], ['b', 't']],
  ['a repeated item', [1, 1], [1, 1, 1], [1, 1, 2], [1, 1, 2, 1]],
  ['the same addition', [], ['x'], ['x'], ['x']],
  ['no stored base', null, ['m'], ['t'], ['t', 'm']],
  ['a pair of numbers with no base', null, [1, 2], [1, 3], [1, 2]],
  ['two moves on a board', [0, 0, 0], ['x', 0, 0], [0, 0, 'o'], ['x', 0, 'o']],
  ['a sort and an edit', ['b', 'a'], ['a', 'b'], ['b', 'c'], ['b', 'c']],
  ['two fields of one item', [todo(1, 'a')], [todo(1, 'a', true)], [todo(1, 'b')], [todo(1, 'b', true)]],
  ['the same new id twice', [], [todo(1, 'm')], [todo(1, 't')], [todo(1, 't'), todo(1, 'm')]],
  ['a list in an object', { list: [], n: 1, old: 1 }, { list: ['m'], n: 2 }, { list: ['t'], n: 3, old: 1 }, { list: ['t', 'm'], n: 2 }],
  ['a Set', set(1), set(1, 2), set(3), set(3, 2)],
  ['a Map', map(['a', 1]), map(['a', 2]), map(['a', 1], ['b', 1]), map(['a', 2], ['b', 1])],
  ['a plain value', 'light', 'light', 'dark', 'light'],
])('merges %s', (_, base, mine, theirs, wanted) => expect(merged(base, mine, theirs)).toEqual(wanted))

it('gives text that is not JSON, and a removal, to the winner', () => {
  expect([merge('[a', '[b', '[c', 'mine'), merge('a', 'b', 'c', 'theirs'), merge('[]', null, '[1]', 'mine')]).toEqual([
    '[b',
    'c',
    null,
  ])
})

it('keeps every item that either side adds, and none that either removes', () => {
  const edit = fc.record({ removed: fc.subarray([0, 1, 2, 3, 4]), at: fc.array(fc.nat(6), { maxLength: 3 }) })
  fc.assert(
    fc.property(edit, edit, (mine, theirs) => {
      const base = [0, 1, 2, 3, 4].map(id => ({ id: `base${id}` }))
      const [own, other] = [mine, theirs].map(({ removed, at }, side) =>
        at.reduce(
          (list, place, n) => list.toSpliced(place, 0, { id: `${side}-${n}` }),
          base.filter((_, id) => !removed.includes(id)),
        ),
      )
      const removed = [...mine.removed, ...theirs.removed].map(id => `base${id}`)
      const wanted = [...new Set([...own!, ...other!].map(({ id }) => id))].filter(id => !removed.includes(id))
      expect(
        merged(base, own, other)
          .map(({ id }) => id)
          .sort(),
      ).toEqual(wanted.sort())
    }),
    { seed: 12, numRuns: 300 },
  )
})
