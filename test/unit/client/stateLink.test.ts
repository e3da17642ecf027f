import { expect, it, vi } from 'vitest'
import { linkState } from '../../../src/client/cards/stateLink.ts'
import { failed } from '../../../src/contract/errors.ts'

/** A node half whose answers and pieces the test gives by hand. */
function setUp() {
  const writes = []
  const watches = []
  const call = (spec, input, options) =>
    new Promise((resolve, reject) =>
      (spec.name === 'state.watch' ? watches : writes).push({ ...input, ...options, resolve, reject }),
    )
  const link = linkState(call, { chat: 'c' }, new AbortController().signal)
  const piece = (revision, values) => watches.at(-1).onPiece({ revision, changes: Object.entries(values) })
  piece(1, { a: '1' })
  return { link, writes, watches, piece, values: () => Object.fromEntries(link.entries()) }
}
const settle = () => new Promise(resolve => setImmediate(resolve))

it('keeps a write over older news, until the store has caught up', async () => {
  const { link, writes, piece, values } = setUp()
  link.write([['a', 'mine']], true)
  writes[0].resolve({ revision: 3 })
  await settle()
  piece(2, { a: 'older', b: 'theirs' })
  expect(values()).toEqual({ a: 'mine', b: 'theirs' })
  piece(3, { a: 'mine' })
  piece(4, { a: 'newer' })
  expect(values()).toEqual({ a: 'newer', b: 'theirs' })
})

it('sends one write at a time, with the newest values, and never passes off a card’s own as the reader’s', async () => {
  const { link, writes } = setUp()
  for (const value of ['2', '3', '4']) link.write([['a', value]], true)
  link.write([['cache', 'x']], false)
  for (const index of [0, 1]) {
    writes[index].resolve({ revision: index + 2 })
    await settle()
  }
  expect(writes.map(({ changes, byReader }) => [changes.join(), byReader])).toEqual([
    ['a,2', true],
    ['a,4', true],
    ['cache,x', false],
  ])
})

it('names a refusal, keeps the value, and stores it once a write succeeds', async () => {
  const { link, writes, values } = setUp()
  link.write([['b', 'kept']], true)
  writes[0].reject(failed('DISK_FULL', 'The disk is full.'))
  await settle()
  expect([link.problem.get(), values().b, writes.length]).toEqual(['The disk is full.', 'kept', 1])
  link.write([['a', '2']], true)
  writes[1].resolve({ revision: 2 })
  await settle()
  expect([writes[2].changes, link.problem.get()]).toEqual([[['b', 'kept']], 'The disk is full.'])
  writes[2].resolve({ revision: 3 })
  await settle()
  expect(link.problem.get()).toBeUndefined()
})

it('after a restart, writes again and takes the store whole', async () => {
  const { link, writes, watches, piece, values } = setUp()
  link.write([['b', '2']], true)
  for (const open of [writes[0], watches[0]]) open.reject(failed('DISCONNECTED', 'Gone.'))
  await vi.waitFor(() => expect([writes.length, watches.length]).toEqual([2, 2]), 20_000)
  piece(5, { c: '3' })
  expect(values()).toEqual({ b: '2', c: '3' })
})
