// Follows something on disk: looks at it now and after each change, and tells when what it sees is different.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { type WatchedPath, watchPath } from './watchPath.ts'

/** Calls `listener` whenever the path may have changed, until the Scope closes. */
export const onChanges = (watched: WatchedPath, listener: () => void): Effect.Effect<unknown, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => watchPath(watched, listener)),
    stop => Effect.sync(stop),
  )

/** Runs until it is interrupted, or `look` fails. What `look` gives is compared as JSON, so keep it small: a version, not a text. */
export const follow = <Seen, E, R>(
  watched: WatchedPath,
  look: Effect.Effect<Seen, E, R>,
  emit: (seen: Seen) => void,
): Effect.Effect<never, E, R> =>
  Effect.gen(function* () {
    const changed = yield* Effect.makeLatch()
    yield* onChanges(watched, () => changed.unsafeOpen())
    let last: string | undefined
    while (true) {
      yield* changed.close
      const seen = yield* look
      const text = JSON.stringify([seen])
      if (text !== last) emit(seen)
      last = text
      yield* changed.await
    }
  }).pipe(Effect.scoped) as Effect.Effect<never, E, R>
