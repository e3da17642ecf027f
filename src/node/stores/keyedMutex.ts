// A mutex for each key. One exists only while something holds it or waits for it.
import * as Effect from 'effect/Effect'
import * as RcMap from 'effect/RcMap'
import type * as Scope from 'effect/Scope'

export type WithLock = <A, E>(key: string, work: Effect.Effect<A, E>) => Effect.Effect<A, E>

export const makeKeyedMutex: Effect.Effect<WithLock, never, Scope.Scope> = Effect.map(
  RcMap.make({ lookup: (_key: string) => Effect.makeSemaphore(1) }),
  mutexes => (key, work) => Effect.scoped(Effect.flatMap(RcMap.get(mutexes, key), mutex => mutex.withPermits(1)(work))),
)
