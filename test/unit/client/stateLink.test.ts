import { expect, it, vi } from 'vitest'
import { shareLinks } from '../../../src/engine/cards/stateLink.ts'
import { failed } from '../../../src/contract/errors.ts'

/** A node half whose answers and pieces the test gives by hand. */
function setUp({ read = true } = {}) {
  const writes = []
  const watches = []
  const call = (spec, input, options) =>
    new Promise((resolve, reject) =>
      (spec.name === 'state.watch' ? watches : writes).push({ ...input, ...options, resolve, reject }),
    )
  const links = shareLinks(call, new AbortController().signal)
  const holder = new AbortController()
  const link = links({ chat: 'c' }, holder.signal)
  const piece = (revision, values) => watches.at(-1).onPiece({ revision, changes: Object.entries(values) })
  if (read) piece(1, { a: '1' })
  return { link, holder, writes, watches, piece, values: () => Object.fromEntries(link.entries()) }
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

it('says that the store could not be read, and replaces nothing that it holds', async () => {
  const { link, writes, watches, piece, values } = setUp({ read: false })
  watches[0].reject(failed('UNAVAILABLE', 'Not now.'))
  await link.ready
  link.write(
    [
      ['a', 'empty'],
      ['b', 'new'],
    ],
    true,
  )
  expect([link.problem.get(), writes.length]).toEqual(['Not now.', 0])
  await vi.waitFor(() => expect(watches.length).toBe(2), 20_000)
  piece(1, { a: 'kept' })
  expect([values(), writes.map(write => write.changes), link.problem.get()]).toEqual([
    { a: 'kept', b: 'new' },
    [[['b', 'new']]],
    undefined,
  ])
})

it('sends a refused value alone from then on', async () => {
  const { link, writes } = setUp()
  link.write(
    [
      ['big', 'x'],
      ['small', 'x'],
    ],
    true,
  )
  for (let index = 0; index < 4; index++) {
    if (index === 1) link.write([['a', '2']], true)
    if (writes[index].changes.some(([key]) => key === 'big')) writes[index].reject(failed('STORE_FULL', 'Full.'))
    else writes[index].resolve({ revision: index + 2 })
    await settle()
  }
  expect(writes.slice(0, 4).map(({ changes }) => changes.map(([key]) => key).join())).toEqual(['big,small', 'a', 'big', 'small'])
})

it('stays open without a frame until its values are stored', async () => {
  const { link, holder, writes, watches, piece } = setUp()
  link.write([['a', 'typed']], true)
  holder.abort()
  writes[0].reject(failed('DISCONNECTED', 'Gone.'))
  await vi.waitFor(() => expect(writes.length).toBe(2), 20_000)
  expect([writes[1].changes, watches[0].signal.aborted]).toEqual([[['a', 'typed']], false])
  writes[1].resolve({ revision: 2 })
  await settle()
  piece(2, { a: 'typed' })
  expect(watches[0].signal.aborted).toBe(true)
})
