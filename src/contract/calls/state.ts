// Persisted state: the store behind usePersistedState and localStorage. Values are text; usePersistedState keeps JSON in them.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

const text = Schema.String
const textOrNull = Schema.NullOr(text)

/** A chat's inline cards share one store. A canvas has its own, whichever chat of its workspace shows it. */
export const StoreRef = Schema.Struct({ chat: text, canvas: Schema.optional(text) })
export type StoreRef = typeof StoreRef.Type

/** Keys with their new values; null removes the key. */
export const Changes = Schema.Array(Schema.Tuple(text, textOrNull))
export type Changes = typeof Changes.Type

/**
 * What led to a write. `reader`: a click or a key. `delayed`: an effect or a one-off timer soon after that, as in a debounced save.
 * `card`: anything else, such as a mount effect or a clock.
 */
export const Cause = Schema.Literal('reader', 'delayed', 'card')
export type Cause = typeof Cause.Type

/** A change as a frame makes it. `base` is the value that the card last saw, which a concurrent change is merged against. */
export const Edit = Schema.Struct({ key: text, value: textOrNull, base: textOrNull, cause: Cause })
export type Edit = typeof Edit.Type

/**
 * Values that the store no longer uses, kept in the file at `path`. `damaged`: some could not be read. `recovered`: the file
 * could not be read, but its backup could. `replaced`: they belong to a deleted canvas of the same name.
 */
export const SetAside = Schema.Struct({ why: Schema.Literal('damaged', 'recovered', 'replaced'), path: text })
export type SetAside = typeof SetAside.Type

export const StatePiece = Schema.Struct({
  revision: Schema.Number,
  changes: Changes,
  /** The cards that have written each key, for the keys where that has changed. */
  writers: Schema.optional(Schema.Array(Schema.Tuple(text, Schema.Array(text)))),
  /** In every piece, until the reader has answered it. */
  setAside: Schema.optional(SetAside),
})
export type StatePiece = typeof StatePiece.Type

/** The first piece holds the whole store, and each later one what has changed since. It never ends by itself. */
export const WatchState = defineCall({
  name: 'state.watch',
  input: Schema.Struct({ store: StoreRef }),
  piece: StatePiece,
  output: Schema.Null,
})

/** Changes only the named keys, all or none, and answers once they are on disk. */
export const WriteState = defineCall({
  name: 'state.write',
  input: Schema.Struct({
    store: StoreRef,
    changes: Changes,
    cause: Cause,
    /** The card that writes, by a name that is the same in a branch of its chat. */
    card: Schema.optional(text),
    /** The `hash` of the value that each key must still hold, or null for none. */
    expected: Schema.optional(Changes),
  }),
  /** `conflicts` has the present value of each key that was not as expected. Then nothing was written. */
  output: Schema.Struct({ revision: Schema.Number, conflicts: Schema.optional(Changes) }),
})

/** The reader's answer to a store's `setAside`: bring those values back, or stop mentioning them. */
export const AnswerSetAside = defineCall({
  name: 'state.setAside',
  input: Schema.Struct({ store: StoreRef, restore: Schema.Boolean }),
  output: Schema.Null,
})
