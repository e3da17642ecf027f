// What `dsh-live-ui dev` tells its page.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { FilesSchema } from './source.ts'

const text = Schema.String
const number = Schema.Number

const DevCard = Schema.Struct({
  name: text,
  entry: text,
  files: FilesSchema,
  /** For each of `files`: the user's own file, and the line of it at which this one starts. */
  places: Schema.Record({ key: text, value: Schema.Struct({ file: text, line: number }) }),
  findings: Schema.Array(Schema.Struct({ severity: text, text })),
})
export type DevCard = typeof DevCard.Type

/** With a `problem`, the file cannot be read, and `cards` is empty. */
export const DevState = Schema.Struct({ path: text, cards: Schema.Array(DevCard), problem: Schema.optional(text) })
export type DevState = typeof DevState.Type

/** Sends the file as it is, then again after each change. It never ends by itself. */
export const WatchFile = defineCall({ name: 'dev.watch', input: Schema.Struct({}), piece: DevState, output: Schema.Null })
