// Canvases: their files, the writes that are under way, and their versions.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { FilesSchema } from './source.ts'
import { Changes } from './state.ts'

const text = Schema.String
const number = Schema.Number
const chat = Schema.Struct({ chat: text })
const canvas = Schema.Struct({ chat: text, id: text })
const files = FilesSchema

/** The code of a save whose file has changed on disk since the reader began to edit it. */
export const STALE_SAVE = 'STALE_SAVE'
/** The code of any write in a read-only chat. It is the host's own. */
export const READ_ONLY = 'FS_SANDBOX_DENIED'

/** The chat's latest write to a canvas, then each new one. A write that is sent twice has the same `write`. It never ends. */
export const WatchWrites = defineCall({
  name: 'canvas.writes',
  input: chat,
  piece: Schema.Struct({ id: text, write: text, ageMs: number }),
  output: Schema.Null,
})

export const CanvasDisk = Schema.Struct({
  files,
  /** Why the files could not be read. */
  problem: Schema.optional(text),
  /** The id that it has now, if it was renamed. */
  renamedTo: Schema.optional(text),
  /** Oldest first. */
  versions: Schema.Array(Schema.Struct({ number, at: number })),
})
export type CanvasDisk = typeof CanvasDisk.Type

export const CanvasPiece = Schema.Struct({
  /** In the first piece, and after each change. */
  disk: Schema.optional(CanvasDisk),
  /** Every write that has not landed yet, the newest last. Its text is the first `from` characters sent so far, plus `text`. */
  drafts: Schema.Array(Schema.Struct({ file: text, from: number, text })),
})
export type CanvasPiece = typeof CanvasPiece.Type

/** The files are watched for as long as this call is open. It never ends by itself. */
export const WatchCanvas = defineCall({ name: 'canvas.watch', input: canvas, piece: CanvasPiece, output: Schema.Null })

/** The reader has the canvas in view for as long as this call is open. It sends no piece, and never ends by itself. */
export const ViewCanvas = defineCall({ name: 'canvas.view', input: canvas, piece: Schema.Null, output: Schema.Null })

export const FileDiff = Schema.Struct({
  file: text,
  /** Lines that start with `+`, `-` or a space, and an `@@` line ahead of each run of them. */
  lines: Schema.Array(text),
})
export type FileDiff = typeof FileDiff.Type

const version = Schema.Struct({ ...canvas.fields, number })

/** `diff` leads from the version before, or from nothing. */
export const ReadVersion = defineCall({
  name: 'canvas.version',
  input: version,
  output: Schema.Struct({ files, diff: Schema.Array(FileDiff) }),
})

export const RestoreVersion = defineCall({ name: 'canvas.restore', input: version, output: Schema.Null })

/** `base` is the text that the reader began from. The output is the text as it was saved. */
export const SaveCanvasFile = defineCall({
  name: 'canvas.save',
  input: Schema.Struct({ chat: text, file: text, base: text, text }),
  output: text,
})

/** Makes a canvas of an inline card, with that card's `stored` values. The output is its id, which no canvas had. */
export const CreateCanvas = defineCall({
  name: 'canvas.create',
  input: Schema.Struct({ chat: text, source: text, stored: Changes }),
  output: text,
})
