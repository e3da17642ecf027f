// What the source editor asks of the checker.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { SourceSchema } from './source.ts'

export const PlacedFinding = Schema.Struct({
  file: Schema.String,
  line: Schema.Number,
  column: Schema.Number,
  rule: Schema.String,
  severity: Schema.Literal('error', 'warning', 'hint'),
  message: Schema.String,
  fix: Schema.String,
})
export type PlacedFinding = typeof PlacedFinding.Type

/** Errors come first. The source need not be on disk, and nothing is run or written. */
export const CheckSource = defineCall({
  name: 'editor.check',
  input: Schema.Struct({ chat: Schema.String, source: SourceSchema }),
  output: Schema.Array(PlacedFinding),
})
