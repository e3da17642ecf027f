// Scoped listeners that may each answer an event.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { warn } from '../services/PluginName.ts'
import { heldIn } from './registered.ts'

export interface Listeners<Event, Answer> {
  readonly listen: (listener: (event: Event) => Effect.Effect<Answer>) => Effect.Effect<void, never, Scope.Scope>
  /** Runs them in order. One that dies is logged, and gives no answer. */
  readonly ask: (event: Event) => Effect.Effect<NonNullable<Answer>[]>
}

export function makeListeners<Event, Answer>(): Listeners<Event, Answer> {
  const listeners = new Set<(event: Event) => Effect.Effect<Answer>>()
  return {
    listen: listener => heldIn(listeners, listener),
    ask: event =>
      Effect.gen(function* () {
        const answers: NonNullable<Answer>[] = []
        for (const listener of Array.from(listeners)) {
          const answer = yield* Effect.suspend(() => listener(event)).pipe(
            Effect.catchAllDefect(defect => Effect.as(warn('a listener died', defect), undefined)),
          )
          if (answer) answers.push(answer)
        }
        return answers
      }),
  }
}
