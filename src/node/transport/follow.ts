// The body of a call that watches stores.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { Store } from '../../utils/store.ts'

/** Calls `send` now, and after each change of any of the stores. */
export const follow = (stores: readonly Store<unknown>[], send: () => void): Effect.Effect<never, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => stores.map(store => store.subscribe(send))),
    stops => Effect.sync(() => stops.forEach(stop => stop())),
  ).pipe(Effect.zipRight(Effect.sync(send)), Effect.zipRight(Effect.never))
