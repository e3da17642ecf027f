// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { createWatchdog, MOST_MESSAGES_A_TICK, PATIENCE } from '../../../src/engine/cards/watchdog.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function setUp(...names) {
  const events = []
  const stop = new AbortController()
  const watchdog = createWatchdog(() => {
    events.push('rebuild')
    stop.abort()
  })
  const frames = names.map(name => {
    const frame = {
      answers: true,
      say: watchdog.watch(
        {
          card: { pause() {}, resume() {} },
          ping: () => frame.answers && frame.say({ type: 'pong' }),
          blame: why => events.push(`${name} ${why}`),
        },
        stop.signal,
      ),
    }
    return frame
  })
  return { events, frames, wait: ticks => vi.advanceTimersByTime(ticks * 1000) }
}

it('blames the frame that is in the middle of a task, and then leaves no timer', () => {
  const { events, frames, wait } = setUp('a', 'b', 'c')
  for (const frame of frames) frame.say({ type: 'task', running: true })
  for (const index of [0, 2]) frames[index].say({ type: 'task', running: false })
  wait(60)
  for (const frame of frames) frame.answers = false
  wait(PATIENCE.together)
  expect(events).toEqual([])
  wait(1)
  expect(events).toEqual(['b hang', 'rebuild'])
  expect(vi.getTimerCount()).toBe(0)
})

it('blames nobody when every frame has ended its task', () => {
  const { events, frames, wait } = setUp('a', 'b')
  for (const frame of frames) {
    frame.say({ type: 'task', running: false })
    frame.answers = false
  }
  wait(PATIENCE.together + 1)
  expect(events).toEqual(['rebuild'])
})

it('waits longer for one frame while others answer', () => {
  const { events, frames, wait } = setUp('a', 'b')
  frames[0].say({ type: 'task', running: true })
  frames[1].say({ type: 'task', running: true })
  frames[0].answers = false
  wait(PATIENCE.alone)
  expect(events).toEqual([])
  wait(1)
  expect(events).toEqual(['a hang', 'rebuild'])
})

it('blames no frame that never started', () => {
  const { events, frames, wait } = setUp('a')
  frames[0].answers = false
  wait(PATIENCE.alone + 1)
  expect(events).toEqual(['rebuild'])
})

it('lets the reader take their time over a dialog', () => {
  const { events, frames, wait } = setUp('a')
  frames[0].answers = false
  frames[0].say({ type: 'task', running: true })
  frames[0].say({ type: 'dialog', open: true })
  wait(600)
  expect(events).toEqual([])
  frames[0].say({ type: 'dialog', open: false })
  wait(PATIENCE.together + 1)
  expect(events).toEqual(['a hang', 'rebuild'])
})

it('stops a frame that floods the page', () => {
  const { events, frames } = setUp('a')
  for (let sent = 0; sent < MOST_MESSAGES_A_TICK; sent++) frames[0].say({ type: 'pong' })
  expect(events).toEqual(['a flood'])
})
