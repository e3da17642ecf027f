// The queue in which calls of one kind wait for their turn.
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import { type CallError, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'

export type Queue = <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E | CallError, R>

/** Runs `places` at a time, strictly in order of arrival, which Effect's Semaphore does not promise. */
export function createQueue(what: string, places: number): Queue {
  const line: Deferred.Deferred<void>[] = []
  const admit = Effect.suspend(() =>
    Effect.forEach(line.slice(0, places), turn => Deferred.succeed(turn, undefined), { discard: true }),
  )
  const join = Effect.tap(Deferred.make<void>(), turn =>
    line.length < places + LIMITS.waitingCalls
      ? Effect.sync(() => line.push(turn))
      : failed('BUSY', `Too many ${what}: ${places} can run at once, and ${LIMITS.waitingCalls} more can wait.`),
  )
  return work =>
    Effect.acquireUseRelease(
      join,
      turn => admit.pipe(Effect.zipRight(Deferred.await(turn)), Effect.zipRight(work)),
      turn => Effect.sync(() => line.splice(line.indexOf(turn), 1)).pipe(Effect.zipRight(admit)),
    )
}
