// Canvases that leave their workspace: as a ZIP, or through the reader's personal library.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { Words } from '../offers.ts'
import { FilesSchema } from './source.ts'
import type { Changes } from './state.ts'

const text = Schema.String
const texts = Schema.Array(text)

/** Persisted values, as `[key, value]`. */
export const Values = Schema.Array(Schema.Tuple(text, text))
export type Values = typeof Values.Type

export const valuesOf = (stored: Changes): Values => stored.flatMap(([key, value]) => (value === null ? [] : [[key, value]]))

/** A canvas apart from any workspace. `files` has `<id>.ui4a.tsx` and `<id>/…`. */
export const Bundle = Schema.Struct({ id: text, files: FilesSchema, values: Values })
export type Bundle = typeof Bundle.Type

/** What is shared or kept: a canvas of the chat's workspace, or the source that a card shows. */
export const Subject = Schema.Union(
  Schema.Struct({ canvas: text }),
  Schema.Struct({ entry: text, files: FilesSchema, values: Values }),
)
export type Subject = typeof Subject.Type

/** What a canvas's source asks for. It is read from the text, and nothing is run. */
export const Reach = Schema.Struct({
  capabilities: Schema.Array(
    Schema.Struct({
      /** Such as `$dsh/fs`. */
      module: text,
      /** The exports that it imports. `*` stands for all of them. */
      names: texts,
      title: Schema.optional(Words),
      hint: Schema.optional(Words),
      /** `off`: this host does not offer it now. `unasked`: a setting lets it run without Allow. */
      here: Schema.optional(Schema.Literal('off', 'unasked')),
    }),
  ),
  /** Those that are not built in, and would be fetched from the CDN. */
  packages: texts,
  /** The origins of the web addresses in its text. */
  origins: texts,
  /** Files that do not compile, so their imports are not known. */
  unread: texts,
})
export type Reach = typeof Reach.Type

export const ShareCanvas = defineCall({
  name: 'sharing.zip',
  input: Schema.Struct({ chat: text, subject: Subject, withValues: Schema.Boolean }),
  /** `name` is a file name, and `zip` is in base64. */
  output: Schema.Struct({ name: text, zip: text, sha256: text }),
})

export const ImportPreview = Schema.Struct({
  bundle: Bundle,
  title: text,
  sha256: text,
  /** The id that it would get in this workspace. */
  freeId: text,
  reach: Reach,
  /** Files of the ZIP that are no part of the canvas. */
  leftOut: texts,
})
export type ImportPreview = typeof ImportPreview.Type

/** Reads a ZIP, given in base64 or by its address. It writes nothing. */
export const PreviewImport = defineCall({
  name: 'sharing.preview',
  input: Schema.Struct({
    chat: text,
    from: Schema.Union(Schema.Struct({ zip: text }), Schema.Struct({ address: text })),
    sha256: Schema.optional(text),
  }),
  output: ImportPreview,
})

/** Takes the bundle of a preview, so what is installed is what the reader saw. The output is the new canvas's id. */
export const InstallCanvas = defineCall({
  name: 'sharing.install',
  input: Schema.Struct({ chat: text, bundle: Bundle }),
  output: text,
})

export const LibraryItem = Schema.Struct({
  /** Names the item in the other calls. */
  key: text,
  addedAt: Schema.Number,
  /** Absent when the item's file is damaged, or of a later format version. */
  canvas: Schema.optional(Schema.Struct({ id: text, title: text, files: Schema.Number })),
  path: text,
})
export type LibraryItem = typeof LibraryItem.Type

/** The one added last comes first. */
export const ListLibrary = defineCall({ name: 'library.list', input: Schema.Struct({}), output: Schema.Array(LibraryItem) })

/** The output is false if the library had these very files already. */
export const AddToLibrary = defineCall({
  name: 'library.add',
  input: Schema.Struct({ chat: text, subject: Subject }),
  output: Schema.Boolean,
})

/** The output is the new canvas's id. */
export const CopyFromLibrary = defineCall({ name: 'library.copy', input: Schema.Struct({ chat: text, key: text }), output: text })

export const RemoveFromLibrary = defineCall({ name: 'library.remove', input: Schema.Struct({ key: text }), output: Schema.Null })
