import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { createElimination, REPEAT_MS } from '../../../src/engine/cards/elimination.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function setUp(hanging: string) {
  const eliminate = createElimination()
  const paused = new Set<string>()
  const cards = ['a', 'b', 'c'].map(name => ({
    name,
    pause: () => void paused.add(name),
    resume: () => void paused.delete(name),
  }))
  const running = () => cards.filter(({ name }) => !paused.has(name))
  const freeze = () => eliminate(running())
  /** Freezes for as long as a hanging card runs, and gives the cards that are paused then. */
  function settle() {
    for (let round = 0; round < 10 && running().some(({ name }) => hanging.includes(name)); round++) freeze()
    return [...paused].sort().join('')
  }
  return { paused, freeze, settle }
}

it.each(['a', 'b', 'c'])('ends with only the card that hangs paused: %s', name => {
  expect(setUp(name).settle()).toBe(name)
})

it('pauses them all when two hang', () => {
  expect(setUp('ac').settle()).toBe('abc')
})

it('pauses the same card again when the reader resumes it', () => {
  const { paused, settle } = setUp('b')
  settle()
  paused.clear()
  expect(settle()).toBe('b')
})

it('pauses nobody for freezes that are far apart', () => {
  const { paused, freeze } = setUp('a')
  freeze()
  vi.advanceTimersByTime(REPEAT_MS)
  freeze()
  expect(paused.size).toBe(0)
})
