// Persisted state: the store behind usePersistedState and localStorage. Values are text; usePersistedState keeps JSON in them.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

/** A chat's inline cards share one store. A canvas has its own, whichever chat of its workspace shows it. */
export const StoreRef = Schema.Struct({ chat: Schema.String, canvas: Schema.optional(Schema.String) })
export type StoreRef = typeof StoreRef.Type

/** Keys with their new values; null removes the key. */
export const Changes = Schema.Array(Schema.Tuple(Schema.String, Schema.NullOr(Schema.String)))
export type Changes = typeof Changes.Type

/** The first piece holds the whole store, and each later one a write by anyone, in order. It never ends by itself. */
export const WatchState = defineCall({
  name: 'state.watch',
  input: Schema.Struct({ store: StoreRef }),
  piece: Schema.Struct({ revision: Schema.Number, changes: Changes }),
  output: Schema.Null,
})

/** Changes only the named keys, and answers once they are on disk. `byReader` is false for what a card wrote unprompted. */
export const WriteState = defineCall({
  name: 'state.write',
  input: Schema.Struct({ store: StoreRef, changes: Changes, byReader: Schema.Boolean }),
  output: Schema.Struct({ revision: Schema.Number }),
})
