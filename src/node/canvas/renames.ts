// Recognises a canvas whose entry was renamed outside the panel: one name has gone, and a new name holds the same file.
import * as Effect from 'effect/Effect'
import { entryOf, isCanvasId } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { retargetText } from '../../contract/retarget.ts'
import type { CanvasRef } from './Canvases.ts'
import { type Entry, listEntryNames, readEntry } from './disk.ts'
import { filesOf, type History } from './history.ts'
import type { Records } from './records.ts'

const withLf = (text: string): string => text.replaceAll('\r\n', '\n')

/** 2 for the very same file on disk, even if it was edited. 1 for the same text, apart from its own name in imports. Else 0. */
function likeness(oldId: string, history: History, newId: string, entry: Entry): number {
  const newest = history.versions.at(-1)
  if (!newest) return 0
  if (entry.inode !== undefined && entry.inode === history.inode) return 2
  const text = filesOf(history, newest.number)?.[entryOf(oldId)] ?? ''
  const asRenamed = retargetText(text, entryOf(oldId), oldId, newId)
  return text.trim() !== '' && [text, asRenamed].map(withLf).includes(withLf(entry.text)) ? 1 : 0
}

/** The likeliest id. Of two that are as likely, neither: a wrong guess would give one canvas the values of another. */
function likeliest(scored: readonly (readonly [id: string, score: number])[]): string | undefined {
  const [first, second] = scored.filter(([, score]) => score > 0).sort((a, b) => b[1] - a[1])
  return first?.[1] === second?.[1] ? undefined : first?.[0]
}

/** For a canvas that is new under its id: the id that it had before, if any. */
export const findOldId = (records: Records, { workspace, id }: CanvasRef): Effect.Effect<string | undefined, Failure> =>
  Effect.gen(function* () {
    const present = new Set(yield* listEntryNames(workspace))
    const gone = (yield* records.known).filter(old => old.workspace === workspace && isCanvasId(old.id) && !present.has(old.id))
    const entry = gone.length > 0 ? yield* readEntry(workspace, id) : undefined
    if (!entry) return undefined
    return likeliest(
      yield* Effect.forEach(gone, old =>
        Effect.map(records.versions(old).read, ({ value }) => [old.id, likeness(old.id, value, id, entry)] as const),
      ),
    )
  })

/** For a canvas whose entry has just gone: the id that it has now, if any. */
export const findNewId = (
  records: Records,
  { workspace, id }: CanvasRef,
  history: History,
): Effect.Effect<string | undefined, Failure> =>
  Effect.gen(function* () {
    const scored: [string, number][] = []
    for (const other of (yield* listEntryNames(workspace)).filter(isCanvasId)) {
      const entry = yield* readEntry(workspace, other)
      const score = entry ? likeness(id, history, other, entry) : 0
      if (score === 0) continue
      // A twin that stood beside it all along is a canvas of its own.
      const { value: own } = yield* records.versions({ workspace, id: other }).read
      if (own.versions.length === 0 || own.absent) scored.push([other, score])
    }
    return likeliest(scored)
  })
