// The keys that a chat's reader has changed, and that its model has not heard of yet.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Schema from 'effect/Schema'
import type { Changes, StoreRef } from '../../contract/calls/state.ts'
import type { Failure } from '../../contract/errors.ts'
import { Settings } from '../../services/host/Settings.ts'
import { type Format, Stores } from '../stores/Stores.ts'
import { createTurns } from '../stores/turns.ts'
import type { ChangedValue } from './notice.ts'
import { States, type Update } from './States.ts'

const Key = Schema.Struct({ canvas: Schema.optional(Schema.String), key: Schema.String })
type Key = typeof Key.Type

const UNSHARED: Format<readonly Key[]> = { name: 'unshared', version: 1, schema: Schema.Array(Key), empty: [] }

/** More keys, or longer ones, would never fit in a notice. */
const MOST_KEYS = 100
const LONGEST_KEY = 1000
const ALL_BYTES = 8 * 1024 * 1024

/** A chat's calls run in the order of their arrival, so a message finds the changes that were made just before it. */
export class Unshared extends Context.Tag('dsh-live-ui/Unshared')<
  Unshared,
  {
    /** Writes to the store, and keeps the changed keys for the model if the reader caused the write. */
    readonly write: (store: StoreRef, changes: Changes, byReader: boolean) => Effect.Effect<Update, Failure>
    /** The kept keys with the values that they have now. Each is given once. */
    readonly take: (chat: string) => Effect.Effect<ChangedValue[], Failure>
  }
>() {}

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const states = yield* States
  const settings = yield* Settings
  const inTurn = createTurns()

  const keep = ({ chat, canvas }: StoreRef, changes: Changes): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const keys = changes.flatMap(([key]) => (key.length > LONGEST_KEY ? [] : [{ canvas, key }])).slice(-MOST_KEYS)
      const { revision } = yield* stores.file(UNSHARED, chat).update(kept => {
        const fresh = keys.filter(({ key }) => !kept.some(other => other.key === key && other.canvas === canvas))
        return Effect.succeed(fresh.length === 0 ? kept : [...kept, ...fresh].slice(-MOST_KEYS))
      })
      if (revision === 1) yield* stores.prune(UNSHARED, ALL_BYTES)
    })

  const take = (chat: string): Effect.Effect<ChangedValue[], Failure> =>
    Effect.gen(function* () {
      const file = stores.file(UNSHARED, chat)
      let keys = (yield* file.read).value
      if (keys.length === 0) return []
      yield* file.update(kept => {
        keys = kept
        return Effect.succeed([])
      })
      if (!settings.get().shareState) return []
      const byStore = yield* Effect.forEach(new Set(keys.map(({ canvas }) => canvas)), canvas =>
        Effect.map(states.read({ chat, canvas }), entries => {
          const values = new Map(entries)
          return keys.flatMap(kept => (kept.canvas === canvas ? [{ ...kept, value: values.get(kept.key) ?? null }] : []))
        }),
      )
      return byStore.flat()
    })

  return Unshared.of({
    write: (store, changes, byReader) =>
      inTurn(
        store.chat,
        Effect.tap(states.write(store, changes), update =>
          // The value is on disk by now, so the write has succeeded whatever happens to the note.
          byReader && update.changes.length > 0 && settings.get().shareState
            ? Effect.ignoreLogged(keep(store, update.changes))
            : Effect.void,
        ),
      ),
    take: chat => inTurn(chat, take(chat)),
  })
})

export const layer: Layer.Layer<Unshared, never, Stores | States | Settings> = Layer.effect(Unshared, make)
