// A card's source, where it arrives from a page or a disk.
import * as Schema from 'effect/Schema'

export const FilesSchema = Schema.Record({ key: Schema.String, value: Schema.String })

export const SourceSchema = Schema.Struct({
  entry: Schema.String,
  files: FilesSchema,
  phase: Schema.Literal('streaming', 'complete', 'unfinished'),
})
