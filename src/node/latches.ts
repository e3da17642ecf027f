// Latches by chat, on which a call that never ends waits for that chat to change.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

export interface Latches {
  /** The latch starts open, and `wake` opens it again until the Scope closes. */
  readonly watch: (chat: string) => Effect.Effect<Effect.Latch, never, Scope.Scope>
  readonly wake: (chat: string) => void
}

export function createLatches(): Latches {
  const latches = new Map<Effect.Latch, string>()
  return {
    watch: chat =>
      Effect.acquireRelease(
        Effect.tap(Effect.makeLatch(true), latch => void latches.set(latch, chat)),
        latch => Effect.sync(() => latches.delete(latch)),
      ),
    wake(chat) {
      for (const [latch, watched] of latches) if (watched === chat) latch.unsafeOpen()
    },
  }
}
