// How the page learns of the cards and patches in the part of a chat that it has not loaded.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

export const PlaceSchema = Schema.Struct({ turn: Schema.Int, step: Schema.Int, index: Schema.Int })

const FenceSchema = Schema.Struct({
  place: PlaceSchema,
  kind: Schema.Literal('card', 'patch'),
  id: Schema.optional(Schema.String),
  text: Schema.String,
  phase: Schema.Literal('streaming', 'complete', 'unfinished'),
  repairs: Schema.optional(Schema.Array(PlaceSchema)),
})

/** The first piece has every fence in the chat's log, and each later one has those logged since. It never ends by itself. */
export const WatchFences = defineCall({
  name: 'versions.fences',
  input: Schema.Struct({ chat: Schema.String }),
  piece: Schema.Struct({
    fences: Schema.Array(FenceSchema),
    /** What the model was asked to repair in the newest turn, whose fences may still be streaming. */
    newest: Schema.Struct({ turn: Schema.Int, repairs: Schema.Array(PlaceSchema) }),
  }),
  output: Schema.Null,
})
