// The calls that the reader has allowed for good, for one card or canvas. Only the page makes these calls, never a card.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

/** For `$dsh/exec`, `subject` is the exact command. */
export const RememberedCall = Schema.Struct({ module: Schema.String, subject: Schema.String })
export type RememberedCall = typeof RememberedCall.Type

export const isSameCall = (a: RememberedCall, b: RememberedCall): boolean => a.module === b.module && a.subject === b.subject

/** A canvas belongs to the chat's workspace, and any other card to the chat. */
const card = Schema.Struct({ chat: Schema.String, id: Schema.String, canvas: Schema.optional(Schema.String) })
export type RememberingCard = typeof card.Type

export const ListRemembered = defineCall({
  name: 'remembered.list',
  input: Schema.Struct({ card }),
  output: Schema.Array(RememberedCall),
})

/** Gives the list as it is afterwards. */
export const SetRemembered = defineCall({
  name: 'remembered.set',
  input: Schema.Struct({ card, call: RememberedCall, isAllowed: Schema.Boolean }),
  output: Schema.Array(RememberedCall),
})
