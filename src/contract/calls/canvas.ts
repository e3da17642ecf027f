// Canvases: their files, the writes that are under way, and their versions.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

const { Array: List, Number: number, String: text, Struct } = Schema
const chat = Struct({ chat: text })
const canvas = Struct({ chat: text, id: text })
const files = Schema.Record({ key: text, value: text })

/** The code of a save whose file has changed on disk since the reader began to edit it. */
export const STALE_SAVE = 'STALE_SAVE'

export const ListCanvases = defineCall({
  name: 'canvas.list',
  input: chat,
  output: List(Struct({ id: text, changedAt: number })),
})

/** The chat's latest write to a canvas, then each new one. A write that is sent twice has the same `write`. It never ends. */
export const WatchWrites = defineCall({
  name: 'canvas.writes',
  input: chat,
  piece: Struct({ id: text, write: text }),
  output: Schema.Null,
})

export const CanvasDisk = Struct({
  files,
  /** Why the files could not be read. */
  problem: Schema.optional(text),
  /** Oldest first. */
  versions: List(Struct({ number, at: number })),
})
export type CanvasDisk = typeof CanvasDisk.Type

export const CanvasPiece = Struct({
  /** In the first piece, and after each change. */
  disk: Schema.optional(CanvasDisk),
  /** Every write that has not landed yet, the newest last. Its text is the first `from` characters sent so far, plus `text`. */
  drafts: List(Struct({ file: text, from: number, text })),
})
export type CanvasPiece = typeof CanvasPiece.Type

/** The files are watched for as long as this call is open. It never ends by itself. */
export const WatchCanvas = defineCall({ name: 'canvas.watch', input: canvas, piece: CanvasPiece, output: Schema.Null })

export const FileDiff = Struct({
  file: text,
  /** Lines that start with `+`, `-` or a space, and an `@@` line ahead of each run of them. */
  lines: List(text),
})
export type FileDiff = typeof FileDiff.Type

const version = Struct({ ...canvas.fields, number })

/** `diff` leads from the version before, or from nothing. */
export const ReadVersion = defineCall({ name: 'canvas.version', input: version, output: Struct({ files, diff: List(FileDiff) }) })

export const RestoreVersion = defineCall({ name: 'canvas.restore', input: version, output: Schema.Null })

/** `base` is the text that the reader began from. */
export const SaveCanvasFile = defineCall({
  name: 'canvas.save',
  input: Struct({ chat: text, file: text, base: text, text }),
  output: Schema.Null,
})

/** Makes a canvas of an inline card, with a copy of the chat's persisted state. The output is its id, which no canvas had. */
export const CreateCanvas = defineCall({ name: 'canvas.create', input: Struct({ chat: text, source: text }), output: text })
