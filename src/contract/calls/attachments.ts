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
