// What time does to a page's calls.
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import type { PageRequest } from '../../../src/contract/envelope.ts'
import { createSwitchboard, TIMING } from '../../../src/node/transport/switchboard.ts'

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }))
afterEach(() => void vi.useRealTimers())

function setUp() {
  const running = new Set<string>()
  const board = createSwitchboard(({ name }) => (running.add(name), () => running.delete(name)))
  const ask = (request: PageRequest, signal = new AbortController().signal) => board.answer(request, signal)
  /** Opens a call that never ends, named after its page. */
  async function open(link: string) {
    const reply = ask({ kind: 'send', link, resume: false, start: [{ id: 1, name: link, input: null }], cancel: [] })
    await vi.advanceTimersByTimeAsync(TIMING.graceMs)
    await reply
  }
  return { board, running, open, poll: (link: string, signal?: AbortSignal) => ask({ kind: 'poll', link }, signal) }
}

it('a page that keeps polling keeps its calls, and one that vanishes loses them', async () => {
  const { running, open, poll } = setUp()
  await open('page')
  for (let round = 0; round < 3; round++) {
    const reply = poll('page')
    await vi.advanceTimersByTimeAsync(TIMING.pollMs)
    expect(await reply).toEqual({ kind: 'events', events: [] })
  }
  await vi.advanceTimersByTimeAsync(TIMING.leaseMs - 1)
  expect([...running]).toEqual(['page'])
  await vi.advanceTimersByTimeAsync(1)
  expect([[...running], await poll('page'), vi.getTimerCount()]).toEqual([[], { kind: 'gone' }, 0])
})

it('a dropped poll ends the calls at once', async () => {
  const { running, open, poll } = setUp()
  await open('page')
  const dropping = new AbortController()
  void poll('page', dropping.signal)
  dropping.abort()
  expect([...running]).toEqual([])
})

it("only the most active page's poll is held, and a page that pauses may come back a minute late", async () => {
  const { board, running, open, poll } = setUp()
  for (const link of ['quiet', 'busier', 'busiest']) await open(link)
  const [busier, busiest, quiet] = ['busier', 'busiest', 'quiet'].map(link => poll(link))
  expect([await busier, await quiet]).toMatchObject([{ pauseMs: TIMING.pauseMs }, { pauseMs: TIMING.pauseMs }])
  await vi.advanceTimersByTimeAsync(61_000)
  expect([await busiest, [...running]]).toEqual([{ kind: 'events', events: [] }, ['quiet', 'busier']])

  const held = poll('quiet')
  board.close()
  expect([await held, running.size, vi.getTimerCount()]).toEqual([{ kind: 'gone' }, 0, 0])
})

it('in a crowd a poll is held only while its page is busy', async () => {
  const { open, poll } = setUp()
  for (let page = 1; page < TIMING.crowd; page++) await open(`page ${page}`)
  await open('newest')
  const whileBusy = poll('newest')
  await vi.advanceTimersByTimeAsync(TIMING.busyMs)
  expect(await whileBusy).toEqual({ kind: 'events', events: [] })
  expect(await poll('newest')).toMatchObject({ pauseMs: TIMING.pauseMs })
})
