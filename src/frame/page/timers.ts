// Keeps a card's timers on time while it is out of sight. Chromium wakes such a frame only once a second, so a stopwatch that adds
// 0.1 s each tick would lose nine tenths. The page is not slowed, so the frame asks it for a wake-up when the next timer is due.
// A timer runs on that wake-up or on the browser's own, whichever comes first.
import { post } from '../port.ts'

interface Timer {
  due: number
  readonly run: () => void
}

const timers = new Map<number, Timer>()
const now = performance.now.bind(performance)
const native = { setTimeout, setInterval, clearTimeout }
let needsWaking = false
/** When the page has been asked to wake this frame. */
let wakeAt = Infinity

function askToWake(at: number): void {
  if (!needsWaking || at >= wakeAt) return
  wakeAt = at
  post({ type: 'wakeIn', ms: at - now() })
}

function nextTimer(): Timer | undefined {
  let next: Timer | undefined
  for (const timer of timers.values()) if (!next || timer.due < next.due) next = timer
  return next
}

function clear(id: number): void {
  timers.delete(id)
  native.clearTimeout.call(window, id)
}

const scheduler =
  (kind: 'setTimeout' | 'setInterval') =>
  (callback: unknown, delay?: number, ...args: unknown[]): number => {
    const start = native[kind].bind(window) as (callback: unknown, delay?: number) => number
    if (typeof callback !== 'function') return start(callback, delay)
    const period = Math.max(0, Number(delay) | 0)
    const timer: Timer = {
      due: now() + period,
      run() {
        if (kind === 'setTimeout') clear(id)
        timer.due = Math.max(timer.due + period, now())
        callback.apply(window, args)
      },
    }
    // An interval that is far from due has just run, on a wake-up.
    const id = start(() => (kind === 'setTimeout' || timer.due - now() <= period / 2) && timer.run(), period)
    timers.set(id, timer)
    askToWake(timer.due)
    return id
  }

Object.assign(window, {
  setTimeout: scheduler('setTimeout'),
  setInterval: scheduler('setInterval'),
  clearTimeout: clear,
  clearInterval: clear,
})

/** Runs one timer, if it is due, so that each has a task of its own. `again`: the frame is still out of sight. */
export function wake(again: boolean): void {
  needsWaking = again
  wakeAt = Infinity
  const timer = nextTimer()
  try {
    if (timer && timer.due <= now()) timer.run()
  } finally {
    askToWake(nextTimer()?.due ?? Infinity)
  }
}
