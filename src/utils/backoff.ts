// The one backoff of the page: how long to wait before trying the host again.

const FIRST_WAIT_MS = 250
const LONGEST_WAIT_MS = 4000

export interface Backoff {
  /** Waits twice as long as the last time, up to a limit. Resolves to false, at once, when the signal aborts. */
  readonly wait: () => Promise<boolean>
  /** Call it after a success, so that the next wait is short again. */
  readonly reset: () => void
}

export function createBackoff(signal: AbortSignal): Backoff {
  let waitMs = FIRST_WAIT_MS
  return {
    reset: () => void (waitMs = FIRST_WAIT_MS),
    wait: () =>
      new Promise(resolve => {
        if (signal.aborted) return resolve(false)
        const timer = setTimeout(end, waitMs)
        waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)
        signal.addEventListener('abort', end)
        function end(): void {
          clearTimeout(timer)
          signal.removeEventListener('abort', end)
          resolve(!signal.aborted)
        }
      }),
  }
}

/** Runs `attempt` until it succeeds. Rejects with its error when that is not worth retrying, or when the signal aborts. */
export async function retry<A>(attempt: () => Promise<A>, retryIf: (error: unknown) => boolean, signal: AbortSignal): Promise<A> {
  const backoff = createBackoff(signal)
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      if (!retryIf(error) || !(await backoff.wait())) throw error
    }
  }
}
