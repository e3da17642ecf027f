// The queue in which calls of one kind wait for their turn.
import * as Effect from 'effect/Effect'
import * as Queue from 'effect/Queue'
import type * as Scope from 'effect/Scope'
import { type CallError, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'

export type InTurn = <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E | CallError, R>

/**
 * Runs `places` at a time, in order of arrival, which a Semaphore alone does not promise. Each place is a fiber that takes the
 * next ticket from a Queue. The work stays in its caller's fiber, so that it is interrupted with its caller.
 */
export const makeCallQueue = (what: string, places: number): Effect.Effect<InTurn, never, Scope.Scope> =>
  Effect.gen(function* () {
    const tickets = yield* Queue.unbounded<Effect.Effect<void>>()
    const room = yield* Effect.makeSemaphore(places + LIMITS.waitingCalls)
    yield* Effect.replicateEffect(Effect.forkScoped(Effect.interruptible(Effect.forever(Effect.flatten(tickets.take)))), places)
    const busy = failed('BUSY', `Too many ${what}: ${places} can run at once, and ${LIMITS.waitingCalls} more can wait.`)

    return work =>
      Effect.gen(function* () {
        const started = yield* Effect.makeLatch()
        const ended = yield* Effect.makeLatch()
        const ticket = Effect.zipRight(started.open, ended.await)
        return yield* tickets
          .offer(ticket)
          .pipe(Effect.zipRight(started.await), Effect.zipRight(work), Effect.ensuring(ended.open))
      }).pipe(
        room.withPermitsIfAvailable(1),
        Effect.flatMap(result => Effect.mapError(result, () => busy)),
      )
  })
