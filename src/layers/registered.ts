// Registrations that end with a Scope.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

/** Holds one of the host's registrations, each of which returns its disposer, until the Scope closes. */
export const registered = (register: () => () => unknown): Effect.Effect<void, never, Scope.Scope> =>
  Effect.acquireRelease(Effect.sync(register), dispose => Effect.promise(async () => dispose()))

/** Keeps `member` in `set` until the Scope closes. */
export const heldIn = <A>(set: Set<A>, member: A): Effect.Effect<void, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => void set.add(member)),
    () => Effect.sync(() => set.delete(member)),
  )
