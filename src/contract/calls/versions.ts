// A chat's cards and their versions, between the page and the node half.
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

/** The reader saved an inline card as a canvas. The model hears of it with their next message. */
export const TellSaved = defineCall({
  name: 'versions.saved',
  input: Schema.Struct({ chat: Schema.String, place: Schema.optional(PlaceSchema), canvas: Schema.String }),
  output: Schema.Null,
})
