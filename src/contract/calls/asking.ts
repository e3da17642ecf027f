// The forms with which the model asks the reader, and wait for an answer. A form is known by the id of its tool call.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { FAULT_KINDS } from '../source.ts'

export const ASK_TOOL = 'ask_with_card'

/** The page reads the tool's result from the chat's log, and knows these two by their words. An answer is bare JSON. */
export const SKIPPED_RESULT = 'The reader chose Skip, and gave no answer. Go on without it, and do not ask this again.'
export const BROKEN_RESULT = 'The form does not work, so the reader could not answer.'

/** The code of an answer to a form that has had one, or whose turn was stopped. */
export const FORM_CLOSED = 'FORM_CLOSED'

export const FormOutcome = Schema.Union(
  Schema.Struct({ kind: Schema.Literal('submitted'), json: Schema.String }),
  Schema.Struct({ kind: Schema.Literal('skipped') }),
  Schema.Struct({
    kind: Schema.Literal('failed'),
    fault: Schema.Struct({
      kind: Schema.Literal(...FAULT_KINDS),
      message: Schema.String,
      position: Schema.optional(Schema.Struct({ file: Schema.String, line: Schema.Int, column: Schema.Int })),
    }),
  }),
)
export type FormOutcome = typeof FormOutcome.Type

/** Each piece is all the forms that wait in the chat. It never ends by itself. */
export const WatchForms = defineCall({
  name: 'forms.watch',
  input: Schema.Struct({ chat: Schema.String }),
  piece: Schema.Array(Schema.String),
  output: Schema.Null,
})

/** Only the first outcome of a form counts. */
export const CloseForm = defineCall({
  name: 'forms.close',
  input: Schema.Struct({ chat: Schema.String, form: Schema.String, outcome: FormOutcome }),
  output: Schema.Null,
})
