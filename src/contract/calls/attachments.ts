// What waits to go to the model with the reader's next message, as the chips over the composer show it.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

export const Chip = Schema.Struct({
  key: Schema.String,
  /** Chooses its icon. */
  kind: Schema.Literal('element', 'data'),
  label: Schema.String,
})
export type Chip = typeof Chip.Type

/** Each piece is all the chips of the chat. It never ends by itself. */
export const WatchChips = defineCall({
  name: 'attachments.watch',
  input: Schema.Struct({ chat: Schema.String }),
  piece: Schema.Array(Chip),
  output: Schema.Null,
})

export const RemoveChip = defineCall({
  name: 'attachments.remove',
  input: Schema.Struct({ chat: Schema.String, key: Schema.String }),
  output: Schema.Null,
})

/** A card is about to send `text`. Its data goes to the model with that message. The output is a key for `FollowMessage`. */
export const AnnounceMessage = defineCall({
  name: 'attachments.announce',
  input: Schema.Struct({
    chat: Schema.String,
    text: Schema.String,
    data: Schema.optional(Schema.Struct({ json: Schema.String, label: Schema.String })),
  }),
  output: Schema.String,
})

/** Says whether the host took an announced message, and follows it to the model. A piece comes if it has to wait. */
export const FollowMessage = defineCall({
  name: 'attachments.follow',
  input: Schema.Struct({ chat: Schema.String, key: Schema.String, accepted: Schema.Boolean }),
  piece: Schema.Literal('queued'),
  output: Schema.Literal('sent', 'withdrawn'),
})
