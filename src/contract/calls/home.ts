// The list of a workspace's canvases, and what the reader can do to them there.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

const text = Schema.String
const number = Schema.Number
const chat = Schema.Struct({ chat: text })
const canvas = Schema.Struct({ chat: text, id: text })

/** The code of a rename to a name that a file or folder already has. */
export const NAME_TAKEN = 'CANVAS_EXISTS'
/** The longest new name, in bytes. File systems allow 255, with the suffix. */
export const LONGEST_NAME = 200

export const ListedCanvas = Schema.Struct({
  id: text,
  title: Schema.optional(text),
  changedAt: number,
  usedAt: Schema.optional(number),
  pinned: Schema.Boolean,
  /** Set if it has a picture, and different after each new one. */
  picture: Schema.optional(text),
})
export type ListedCanvas = typeof ListedCanvas.Type

export const DeletedCanvas = Schema.Struct({ token: Schema.UUID, id: text, deletedAt: number })
export type DeletedCanvas = typeof DeletedCanvas.Type

export const CanvasList = Schema.Struct({
  /** The first `limit` that match: the pinned ones, then the one used last. */
  canvases: Schema.Array(ListedCanvas),
  /** How many match in all. */
  total: number,
  /** The names, without `.ui4a.tsx`, of files that would be canvases under another name. */
  misnamed: Schema.Array(text),
  /** The one deleted last comes first. */
  deleted: Schema.Array(DeletedCanvas),
  /** By the host's clock, which the list's times are from. */
  now: number,
})
export type CanvasList = typeof CanvasList.Type

/** Each word of `query` must be in the id or the title. */
export const ListCanvases = defineCall({
  name: 'canvas.list',
  input: Schema.Struct({ chat: text, query: text, limit: Schema.NonNegativeInt }),
  output: CanvasList,
})

export const NoteUse = defineCall({ name: 'canvas.used', input: canvas, output: Schema.Null })

export const PinCanvas = defineCall({
  name: 'canvas.pin',
  input: Schema.Struct({ ...canvas.fields, pinned: Schema.Boolean }),
  output: Schema.Null,
})

const scheme = Schema.Literal('light', 'dark')
/** A small PNG, in base64. */
const png = text.pipe(Schema.maxLength(600_000), Schema.pattern(/^iVBORw0KGg[\w+/]*=*$/))

export const SavePicture = defineCall({
  name: 'canvas.picture.save',
  input: Schema.Struct({ ...canvas.fields, scheme, png }),
  output: Schema.Null,
})

/** The picture in that scheme, or else in the other. */
export const ReadPicture = defineCall({
  name: 'canvas.picture',
  input: Schema.Struct({ ...canvas.fields, scheme }),
  output: Schema.NullOr(text),
})

/** `id` may also be a name from `misnamed`. */
export const RenameCanvas = defineCall({
  name: 'canvas.rename',
  input: Schema.Struct({ ...canvas.fields, to: text }),
  output: Schema.Null,
})

/** The output is the id of the copy. */
export const DuplicateCanvas = defineCall({ name: 'canvas.duplicate', input: canvas, output: text })

export const DeleteCanvas = defineCall({ name: 'canvas.delete', input: canvas, output: DeletedCanvas })

const deleted = Schema.Struct({ chat: text, token: Schema.UUID })

/** The output is the id that it has now: its own, unless that has been taken. */
export const UndeleteCanvas = defineCall({ name: 'canvas.undelete', input: deleted, output: text })

/** Removes a deleted canvas for good, with its values and versions. */
export const PurgeCanvas = defineCall({ name: 'canvas.purge', input: deleted, output: Schema.Null })

export const OldWorkspace = Schema.Struct({ path: text, canvases: number })
export type OldWorkspace = typeof OldWorkspace.Type

/** The folder that this workspace seems to have been moved from, if values or versions are still kept under that. */
export const FindOldWorkspace = defineCall({ name: 'canvas.moved', input: chat, output: Schema.NullOr(OldWorkspace) })

/** Without `take`, that folder is not offered again. */
export const AnswerOldWorkspace = defineCall({
  name: 'canvas.moved.answer',
  input: Schema.Struct({ chat: text, path: text, take: Schema.Boolean }),
  output: Schema.Null,
})
