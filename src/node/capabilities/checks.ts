// What a card's call must get past before it executes: the settings, a size limit, and its turn.
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import { type CallError, denied, failed } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { DshModule } from '../../contract/offers.ts'
import type { SettingsValues } from '../../contract/settings.ts'
import type { Store } from '../../utils/store.ts'
import { switchedOffBy } from './offers.ts'

export const switchedOn = (module: DshModule, settings: Store<SettingsValues>): Effect.Effect<void, CallError> =>
  Effect.suspend(() => {
    const setting = switchedOffBy(module, settings.get())
    return setting ? denied('DISABLED', `${module} is turned off by the Live UI setting "${setting}".`) : Effect.void
  })

const sizeText = (bytes: number): string => (bytes < 1024 * 1024 ? `${bytes / 1024} KB` : megabytes(bytes))

/** `what` begins a sentence. */
export function sized(what: string, text: string, maxBytes: number): Effect.Effect<void, CallError> {
  if (text.trim() === '') return failed('INVALID_ARGUMENT', `${what} is empty.`)
  return Buffer.byteLength(text) > maxBytes
    ? failed('TOO_LARGE', `${what} is over the limit of ${sizeText(maxBytes)}.`)
    : Effect.void
}

export type Queue = <A, E>(work: Effect.Effect<A, E>) => Effect.Effect<A, E | CallError>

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
