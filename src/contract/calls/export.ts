// Export HTML: a card as one file.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { SourceSchema } from './source.ts'
import { Changes } from './state.ts'

/** `stored` holds the persisted values that the reader asked to include. The output's `name` is a file name. */
export const ExportHtml = defineCall({
  name: 'export.html',
  input: Schema.Struct({
    source: SourceSchema,
    stored: Changes,
  }),
  output: Schema.Struct({ name: Schema.String, html: Schema.String }),
})
