// Stops a loop that holds the thread. Every loop of a card calls `tick` on each iteration.
import { LIMITS } from '../../contract/limits.ts'

/** The most iterations between two readings of the clock, which costs far more than one iteration of a tight loop. */
const MAX_STRIDE = 128
const AFTER_HANG_MS = 100
const DIALOGS = ['alert', 'confirm', 'prompt'] as const

export class Hang extends Error {}

export interface Guard {
  /** Returns false, or throws. After that it throws on every call until the task ends, so a `catch` cannot keep a loop going. */
  tick(): false
  /** Starts counting afresh, up to `limitMs`. */
  reset(limitMs?: number): void
  /** After a hang, loops get little time until this is called: a timer would start the same loop again and again. */
  restoreLimit(): void
  dispose(): void
}

export function createGuard(onHang: (hang: Hang) => void): Guard {
  let limit: number = LIMITS.loopMs
  let since: number | undefined
  let lastRead = 0
  let stride = 1
  let countdown = 0
  let hang: Hang | undefined
  let hasHung = false

  function reset(limitMs: number = LIMITS.loopMs): void {
    limit = limitMs
    since = hang = undefined
    stride = 1
    countdown = 0
  }

  // The count ends when the thread is free again. A message tells that at once, where a hidden frame's timers are slowed down.
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = () => reset()

  function check(): false {
    if (hang) throw hang
    const now = performance.now()
    if (since === undefined) {
      since = now
      port2.postMessage(null)
    } else if (now - since > (hasHung ? AFTER_HANG_MS : limit)) {
      hasHung = true
      hang = new Hang(`A loop ran for more than ${LIMITS.loopMs / 1000} s without a pause, and was stopped.`)
      onHang(hang)
      throw hang
    }
    countdown = stride = now - lastRead < 2 ? Math.min(stride * 2, MAX_STRIDE) : 1
    lastRead = now
    return false
  }

  // The time that the reader spends in a dialog is not the card's.
  const page = globalThis as unknown as Record<string, ((...args: unknown[]) => unknown) | undefined>
  const dialogs = DIALOGS.map(name => [name, page[name]] as const)
  for (const [name, open] of dialogs) {
    page[name] = (...args) => {
      const answer = open?.apply(page, args)
      if (!hang) reset()
      return answer
    }
  }

  return {
    tick: () => (--countdown > 0 ? false : check()),
    reset,
    restoreLimit: () => void (hasHung = false),
    dispose() {
      port1.close()
      for (const [name, open] of dialogs) page[name] = open
    },
  }
}
