// The stored versions of one canvas. A text that several versions share is kept once.
import { createHash } from 'node:crypto'
import { structuredPatch } from 'diff'
import * as Schema from 'effect/Schema'
import type { FileDiff } from '../../contract/calls/canvas.ts'
import { type CallError, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { retargetFiles } from '../../contract/retarget.ts'
import type { Format } from '../stores/Stores.ts'
import type { Files } from './disk.ts'

const TextByName = Schema.Record({ key: Schema.String, value: Schema.String })

const History = Schema.Struct({
  /** Oldest first. `files` gives each path the hash under which `texts` holds its text. */
  versions: Schema.Array(Schema.Struct({ number: Schema.Int, at: Schema.Number, files: TextByName })),
  texts: TextByName,
  /** Set while the entry is missing. `replacing`: a new canvas is being written, and the old one's values are set aside. */
  absent: Schema.optional(Schema.Literal('deleted', 'replacing')),
  /** The id that the canvas of this name has now. Its versions went with it. */
  renamedTo: Schema.optional(Schema.String),
  /** Which file on disk the entry was when it was last seen. See `Entry`. */
  inode: Schema.optional(Schema.String),
}).pipe(Schema.filter(({ versions, texts }) => versions.every(({ files }) => Object.values(files).every(hash => hash in texts))))
export type History = typeof History.Type

export const VERSIONS: Format<History> = { name: 'versions', version: 1, schema: History, empty: { versions: [], texts: {} } }

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)

const mapValues = (record: Files, change: (value: string) => string): Files =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]))

export const changedFiles = (before: Files, after: Files): string[] =>
  Object.keys({ ...after, ...before }).filter(file => before[file] !== after[file])

export function filesOf({ versions, texts }: History, number: number): Files | undefined {
  const version = versions.find(kept => kept.number === number)
  return version && mapValues(version.files, hash => texts[hash] ?? '')
}

export const noSuchVersion = (id: string, number: number): CallError =>
  failed('VERSION_NOT_FOUND', `Version ${number} of ${id} is not kept. Only the last ${LIMITS.canvasVersions} are.`)

/** Whether a kept version has this very text in that file. */
export const hasText = ({ versions }: History, file: string, text: string): boolean => {
  const hash = hashOf(text)
  return versions.some(({ files }) => files[file] === hash)
}

/** The same history if these files are its newest version. */
export function withVersion(history: History, files: Files, at: number): History {
  const newest = history.versions.at(-1)
  const hashes = mapValues(files, hashOf)
  if (newest && changedFiles(newest.files, hashes).length === 0) return history
  const versions = [...history.versions, { number: (newest?.number ?? 0) + 1, at, files: hashes }].slice(-LIMITS.canvasVersions)
  const used = new Set(versions.flatMap(version => Object.values(version.files)))
  const texts = [...Object.entries(history.texts), ...Object.values(files).map(text => [hashOf(text), text] as const)]
  return { ...history, versions, texts: Object.fromEntries(texts.filter(([hash]) => used.has(hash))) }
}

/** The versions as they would be under another id, so that each can still be shown and restored. */
export function retargetHistory(history: History, from: string, to: string): History {
  const texts: Record<string, string> = {}
  const versions = history.versions.map(version => {
    const files = retargetFiles(filesOf(history, version.number)!, from, to)
    for (const text of Object.values(files)) texts[hashOf(text)] = text
    return { ...version, files: mapValues(files, hashOf) }
  })
  return { versions, texts }
}

/** The versions of both. Those of `later` are numbered on from the last of `earlier`. */
export const joinHistories = (earlier: History, later: History): History =>
  earlier.versions.length === 0
    ? { versions: later.versions, texts: later.texts }
    : later.versions.reduce<History>((joined, { number, at }) => withVersion(joined, filesOf(later, number)!, at), {
        versions: earlier.versions,
        texts: earlier.texts,
      })

/** Finding the least change is quadratic, and holds the host's thread. Past this, a file counts as replaced whole. */
const MOST_EDITS = 1000

const linesOf = (text: string, mark: string): string[] =>
  text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map(line => mark + line)

function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS })
  if (!patch) return ['@@ -1 +1 @@', ...linesOf(before, '-'), ...linesOf(after, '+')]
  return patch.hunks.flatMap(({ oldStart, newStart, lines }) => [
    `@@ -${oldStart} +${newStart} @@`,
    ...lines.filter(line => !line.startsWith('\\')),
  ])
}

export function diff(before: Files, after: Files): FileDiff[] {
  const textOf = (files: Files, file: string): string => (files[file] ?? '').replaceAll('\r\n', '\n')
  return changedFiles(before, after).map(file => ({ file, lines: diffLines(textOf(before, file), textOf(after, file)) }))
}
