import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { retry } from '../../../src/utils/backoff.ts'

beforeEach(() => void vi.useFakeTimers({ now: 0 }))
afterEach(() => void vi.useRealTimers())

const always = () => true

it('doubles the wait up to its limit, until an attempt succeeds', async () => {
  const times = []
  const attempt = async () => (times.push(Date.now()) < 7 ? Promise.reject(new Error('away')) : 'back')
  const result = retry(attempt, always, new AbortController().signal)
  await vi.runAllTimersAsync()
  expect(await result).toBe('back')
  expect(times).toEqual([0, 250, 750, 1750, 3750, 7750, 11_750])
})

it('gives up on an error that is not worth retrying', async () => {
  const attempt = vi.fn().mockRejectedValue(new Error('refused'))
  await expect(retry(attempt, () => false, new AbortController().signal)).rejects.toThrow('refused')
  expect(attempt).toHaveBeenCalledOnce()
})

it('ends its wait at an abort, and leaves no timer', async () => {
  const stop = new AbortController()
  const attempt = vi.fn().mockRejectedValue(new Error('away'))
  const result = retry(attempt, always, stop.signal)
  await vi.advanceTimersByTimeAsync(100)
  stop.abort()
  await expect(result).rejects.toThrow('away')
  expect([attempt.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0])
})
