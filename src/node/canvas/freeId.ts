// Chooses the id of a canvas that the reader makes or brings back.
import * as Effect from 'effect/Effect'
import { NAME_TAKEN } from '../../contract/calls/home.ts'
import { failed, type Failure } from '../../contract/errors.ts'

const MOST_TRIES = 1000

/** The first of `wanted`, `wanted-2`, `wanted-3` and so on that is not taken. */
export const firstFreeId = (
  wanted: string,
  isTaken: (id: string) => Effect.Effect<boolean, Failure>,
): Effect.Effect<string, Failure> =>
  Effect.gen(function* () {
    for (let count = 1; count <= MOST_TRIES; count++) {
      const id = count === 1 ? wanted : `${wanted}-${count}`
      if (!(yield* isTaken(id))) return id
    }
    return yield* failed(NAME_TAKEN, `Every name from ${wanted} to ${wanted}-${MOST_TRIES} is taken.`)
  })
