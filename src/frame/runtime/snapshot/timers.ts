// Counts the card's timers as they are set, fire and are cleared. The globals are wrapped, so it does not matter under what name
// they are called, or whether a library such as lodash's `debounce` calls them for the card.
import { currentOwner, isCardTimer } from '../Owner.ts'

type Timer = (first?: unknown, ...rest: unknown[]) => unknown

export interface Timers {
  /** A timeout or an animation frame has yet to fire, or a `fetch` to be answered. */
  isPending(): boolean
  intervalCount(): number
  dispose(): void
}

/** The frame's own timers are not counted. A library's timeout is, if it is set while `isHandlingInput` or by such a timeout. */
export function watchTimers(isHandlingInput: () => boolean): Timers {
  const page = globalThis as unknown as Record<string, Timer>
  const timeouts = new Set<unknown>()
  const frames = new Set<unknown>()
  const intervals = new Set<unknown>()
  const requests = new Set<unknown>()
  const restores: Array<() => void> = []
  let isFiring = false

  function wrap(name: string, wrapper: (real: Timer, ...args: unknown[]) => unknown): void {
    const real = page[name]!
    const wrapped = (page[name] = (...args) => wrapper(real, ...args))
    restores.push(() => page[name] === wrapped && (page[name] = real))
  }

  function once(pending: Set<unknown>, counts: () => boolean): Parameters<typeof wrap>[1] {
    return (real, callback, ...rest) => {
      if (typeof callback !== 'function' || !counts()) return real(callback, ...rest)
      const fire = (...args: unknown[]): void => {
        pending.delete(id)
        isFiring = true
        try {
          callback(...args)
        } finally {
          isFiring = false
        }
      }
      const id = real(fire, ...rest)
      pending.add(id)
      currentOwner()?.noteWork()
      return id
    }
  }

  const countsTimeout = (): boolean => isCardTimer() || isHandlingInput() || isFiring
  wrap('setTimeout', once(timeouts, countsTimeout))
  wrap('requestAnimationFrame', once(frames, isCardTimer))
  wrap('setInterval', (real, ...args) => {
    const id = real(...args)
    if (isCardTimer() || isHandlingInput()) intervals.add(id)
    currentOwner()?.intervals.add(id)
    return id
  })
  wrap('cancelAnimationFrame', (real, id) => (frames.delete(id), real(id)))
  wrap('fetch', (real, ...args) => {
    const request = real(...args) as Promise<unknown>
    requests.add(request)
    currentOwner()?.noteWork()
    return request.finally(() => requests.delete(request))
  })
  // Either function clears either kind of timer.
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(name, (real, id) => {
      timeouts.delete(id)
      intervals.delete(id)
      return real(id)
    })
  }

  return {
    isPending: () => timeouts.size + frames.size + requests.size > 0,
    intervalCount: () => intervals.size,
    dispose() {
      for (const id of [...timeouts, ...intervals]) page.clearTimeout!(id)
      for (const restore of restores) restore()
    },
  }
}
