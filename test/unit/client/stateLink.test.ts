// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest'
import { failed } from '../../../src/contract/errors.ts'
import { shareLinks } from '../../../src/engine/cards/stateLinks.ts'
import { hash } from '../../../src/utils/hash.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())
const settle = (ms = 0) => vi.advanceTimersByTimeAsync(ms)

/** A page, and a host whose answers and pieces the test gives by hand. */
function setUp({ read = true, outbox = false } = {}) {
  const writes = []
  const watches = []
  const call = (spec, input, options) =>
    new Promise((resolve, reject) =>
      (spec.name === 'state.watch' ? watches : writes).push({ ...input, ...options, resolve, reject }),
    )
  const page = new AbortController()
  onTestFinished(() => page.abort())
  const holder = new AbortController()
  const link = shareLinks(call, page.signal, { outbox })({ chat: 'c' }, holder.signal)
  const piece = (revision, values) => watches.at(-1).onPiece({ revision, changes: Object.entries(values) })
  if (read) piece(1, { a: '1' })
  const write = (values: Record<string, string | null>, cause = 'reader') =>
    link.write(
      Object.entries(values).map(([key, value]) => ({ key, value, base: link.get(key), cause: cause as never })),
      'card',
    )
  return { link, page, holder, write, writes, watches, piece, values: () => Object.fromEntries(link.entries()) }
}
const warnsOnLeaving = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }))

it('keeps a write over older news, until the store has caught up', async () => {
  const { write, writes, piece, values } = setUp()
  write({ a: 'mine' })
  writes[0].resolve({ revision: 3 })
  await settle()
  piece(2, { a: 'older', b: 'theirs' })
  expect(values()).toEqual({ a: 'mine', b: 'theirs' })
  piece(3, { a: 'mine' })
  piece(4, { a: 'newer' })
  expect(values()).toEqual({ a: 'newer', b: 'theirs' })
})

it('sends one write at a time, with the newest values, and never passes off a card’s own as the reader’s', async () => {
  const { write, writes } = setUp()
  for (const a of ['2', '3', '4']) write({ a })
  write({ cache: 'x' }, 'card')
  for (const index of [0, 1]) {
    writes[index].resolve({ revision: index + 2 })
    await settle()
  }
  expect(writes.map(({ changes, expected, cause }) => [changes.join(), expected[0][1], cause])).toEqual([
    ['a,2', hash('1'), 'reader'],
    ['a,4', hash('2'), 'reader'],
    ['cache,x', null, 'card'],
  ])
})

it('lets no key that keeps changing hold up the others', async () => {
  const { write, writes } = setUp()
  write({ clock: '1' }, 'card')
  write({ note: 'typed' })
  write({ clock: '2' }, 'card')
  writes[0].resolve({ revision: 2 })
  await settle()
  write({ clock: '3' }, 'card')
  writes[1].resolve({ revision: 3 })
  await settle()
  expect(writes.map(({ changes }) => changes[0][0])).toContain('note')
})

it('merges with what another tab stored first', async () => {
  const { write, writes, piece, values } = setUp()
  piece(2, { list: '["milk"]' })
  write({ list: '["milk","tea"]' })
  write({ list: '["milk","tea","jam"]' })
  writes[0].resolve({ revision: 3, conflicts: [['list', '["milk","eggs"]']] })
  await settle()
  expect(values().list).toBe('["milk","eggs","tea","jam"]')
  expect(writes[1]).toMatchObject({ changes: [['list', values().list]], expected: [['list', hash('["milk","eggs"]')]] })
})

it('tries a refused value again by itself, and warns before a reload until it is stored', async () => {
  const { link, write, writes, values } = setUp()
  write({ b: 'kept' })
  expect(warnsOnLeaving()).toBe(false)
  writes[0].reject(failed('DISK_FULL', 'The disk is full.'))
  await settle()
  expect([link.status.get().unsaved?.code, values().b, writes.length, warnsOnLeaving()]).toEqual(['DISK_FULL', 'kept', 1, true])
  await settle(5000)
  expect(writes[1].changes).toEqual([['b', 'kept']])
  writes[1].resolve({ revision: 2 })
  await settle()
  expect([link.status.get().unsaved, warnsOnLeaving()]).toEqual([undefined, false])
})

it('after a restart, writes again and takes the store whole', async () => {
  const { write, writes, watches, piece, values } = setUp()
  write({ b: '2' })
  for (const open of [writes[0], watches[0]]) open.reject(failed('DISCONNECTED', 'Gone.'))
  await settle(5000)
  expect([writes.length, watches.length]).toEqual([2, 2])
  piece(5, { c: '3' })
  expect(values()).toEqual({ b: '2', c: '3' })
})

it('does not take its own write, whose answer was lost, for another tab’s', async () => {
  const { write, writes, values } = setUp()
  write({ list: '[{"id":1,"text":"he"}]' })
  writes[0].reject(failed('DISCONNECTED', 'Gone.'))
  await settle()
  write({ list: '[{"id":1,"text":"hello"}]' })
  writes[1].resolve({ revision: 2, conflicts: [['list', '[{"id":1,"text":"he"}]']] })
  await settle()
  expect(values().list).toBe('[{"id":1,"text":"hello"}]')
})

it.each(['STORE_IO', 'CHAT_UNREADABLE', 'UNAVAILABLE'])(
  'resumes after %s, and replaces nothing that the store holds',
  async code => {
    const { link, write, writes, watches, piece, values } = setUp({ read: false })
    watches[0].reject(failed(code, 'Not now.'))
    await link.ready
    write({ a: 'empty', b: 'new', list: '["added"]' })
    expect([link.status.get().unread?.code, writes.length]).toEqual([code, 0])
    await settle(5000)
    piece(1, { a: 'kept', list: '["old"]' })
    expect(values()).toEqual({ a: 'kept', b: 'new', list: '["old","added"]' })
    expect([Object.fromEntries(writes[0].changes), link.status.get().unread]).toEqual([values(), undefined])
  },
)

it('stores what fits beside a value that does not, and that too once there is room', async () => {
  const { link, write, writes, piece } = setUp()
  write({ big: 'x', small: 'x' })
  for (let index = 0; index < 3; index++) {
    if (index < 2) writes[index].reject(failed('STORE_FULL', 'Full.'))
    else writes[index].resolve({ revision: 2 })
    await settle(10_000)
  }
  expect(link.status.get().unsaved?.code).toBe('STORE_FULL')
  piece(3, { a: null })
  expect(writes.map(({ changes }) => changes.map(([key]) => key).join())).toEqual(['big,small', 'big', 'small', 'big'])
})

it('stays open without a frame until its values are stored', async () => {
  const { write, holder, writes, watches, piece } = setUp()
  write({ a: 'typed' })
  holder.abort()
  writes[0].reject(failed('DISCONNECTED', 'Gone.'))
  await settle(5000)
  expect([writes[1].changes, watches[0].signal.aborted]).toEqual([[['a', 'typed']], false])
  writes[1].resolve({ revision: 2 })
  await settle()
  piece(2, { a: 'typed' })
  expect(watches[0].signal.aborted).toBe(true)
})

it.each([
  ['1', 'hello'],
  ['hell', 'hello'],
  ['newer, from elsewhere', 'newer, from elsewhere'],
])('after a reload that cut typing short, a stored %j becomes %j', (stored, wanted) => {
  localStorage.clear()
  const first = setUp({ outbox: true })
  for (const a of ['hell', 'hello']) first.write({ a })
  first.page.abort()
  const { piece, values, writes, page } = setUp({ outbox: true, read: false })
  piece(2, { a: stored })
  expect([values().a, writes[0].changes]).toEqual([wanted, [['a', wanted]]])
  page.abort()
})
