// Latches by key, such as a chat's id. A call that never ends waits on one for that thing to change.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

export interface Latches {
  /** The latch starts open, and `wake` opens it again until the Scope closes. */
  readonly watch: (key: string) => Effect.Effect<Effect.Latch, never, Scope.Scope>
  readonly wake: (key: string) => void
}

export function createLatches(): Latches {
  const latches = new Map<Effect.Latch, string>()
  return {
    watch: key =>
      Effect.acquireRelease(
        Effect.tap(Effect.makeLatch(true), latch => void latches.set(latch, key)),
        latch => Effect.sync(() => latches.delete(latch)),
      ),
    wake(key) {
      for (const [latch, watched] of latches) if (watched === key) latch.unsafeOpen()
    },
  }
}
