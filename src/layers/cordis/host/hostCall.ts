// How the node adapters call into the host, and read what it throws.
import * as Effect from 'effect/Effect'

/** How long an interrupted call is given to stop. The host kills a command that ignores SIGTERM after 3 s. */
const STOPPING_MS = 5000

export interface Thrown {
  readonly code?: string
  readonly message: string
  readonly cause: unknown
}

function describe(cause: unknown): Thrown {
  const { code, message } = Object(cause) as { code?: unknown; message?: unknown }
  return { code: typeof code === 'string' ? code : undefined, message: String(message ?? cause), cause }
}

/** Interrupting it aborts `signal`, and waits for the work itself to end. */
export const hostCall = <A, E>(work: (signal: AbortSignal) => Promise<A>, toError: (thrown: Thrown) => E): Effect.Effect<A, E> =>
  Effect.async<A, E>(resume => {
    const stopping = new AbortController()
    const ended = (async () => work(stopping.signal))().then(
      value => resume(Effect.succeed(value)),
      cause => resume(Effect.fail(toError(describe(cause)))),
    )
    return Effect.async<void>(stopped => {
      const timer = setTimeout(() => stopped(Effect.void), STOPPING_MS)
      void ended.then(() => {
        clearTimeout(timer)
        stopped(Effect.void)
      })
      stopping.abort()
    })
  })
