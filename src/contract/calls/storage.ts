// What the plugin keeps in the dsh home, as the Storage settings show it. Sizes are in bytes.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

const text = Schema.String
const number = Schema.Number

const Kept = Schema.Struct({
  /** Everything, with the four below. */
  bytes: number,
  values: number,
  versions: number,
  pictures: number,
  setAside: Schema.Array(Schema.Struct({ path: text, bytes: number })),
  /** When any of it was last written. */
  written: number,
})
export type Kept = typeof Kept.Type

/** Each list has the largest first. */
export const StorageReport = Schema.Struct({
  folder: text,
  bytes: number,
  chats: Schema.Array(
    Schema.Struct({
      ...Kept.fields,
      id: text,
      title: Schema.optional(text),
      status: Schema.Literal('kept', 'deleted', 'unknown'),
    }),
  ),
  canvases: Schema.Array(Schema.Struct({ ...Kept.fields, id: text, workspace: text, onDisk: Schema.Boolean })),
  /** What belongs to no chat or canvas, by its folder. */
  others: Schema.Array(Schema.Struct({ ...Kept.fields, name: text })),
})
export type StorageReport = typeof StorageReport.Type

export const ReadStorage = defineCall({ name: 'storage.read', input: Schema.Struct({}), output: StorageReport })

/** Deletes for good what is kept for those of `chats` that are certainly deleted. The output says how much that was. */
export const ClearDeletedChats = defineCall({
  name: 'storage.clear',
  input: Schema.Struct({ chats: Schema.Array(text) }),
  output: Schema.Struct({ chats: number, bytes: number }),
})
