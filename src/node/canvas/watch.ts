// Keeps a page up to date with one canvas: its files, whoever changes them, and the writes that are under way.
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { CanvasPiece } from '../../contract/calls/canvas.ts'
import { entryOf, isCanvasId, workspacePath } from '../../contract/canvas.ts'
import { onChanges } from '../../services/watch/follow.ts'
import { type CanvasRef, Canvases } from './Canvases.ts'
import { stampCanvas } from './disk.ts'
import { type Draft, Writes } from './Writes.ts'

/** Tokens that arrive within this time travel together. */
const GATHER_MS = 25

export const watchCanvas = (
  chat: string,
  canvas: CanvasRef,
  emit: (piece: CanvasPiece) => void,
): Effect.Effect<never, never, Canvases | Writes | Scope.Scope> =>
  Effect.gen(function* () {
    const canvases = yield* Canvases
    const writes = yield* Writes
    const changes = yield* writes.changes(chat)
    const stamp = stampCanvas(canvas.workspace, canvas.id)
    let seen: string | undefined
    let mayHaveChanged = true
    /** How much of each draft the page has. */
    let sent = new Map<Draft, number>()

    function onFileEvent(): void {
      mayHaveChanged = true
      changes.unsafeOpen()
    }
    const root = canvas.workspace
    // The id is checked before it goes into a path. A bad one is reported by the first look.
    if (isCanvasId(canvas.id)) {
      yield* onChanges({ root, path: join(root, workspacePath(entryOf(canvas.id))) }, onFileEvent)
      yield* onChanges({ root, path: join(root, workspacePath(canvas.id)), recursive: true }, onFileEvent)
    }

    /** What is on disk, if that has changed. */
    const look = Effect.gen(function* () {
      mayHaveChanged = false
      const now = yield* stamp
      if (now === seen) return undefined
      seen = now
      return yield* canvases.look(canvas)
    })

    /** A later write to a file stands in for an earlier one. */
    const currentDrafts = (): Draft[] =>
      writes
        .drafts(chat)
        .filter((draft, at, all) => draft.id === canvas.id && at === all.findLastIndex(({ file }) => file === draft.file))

    const send = Effect.gen(function* () {
      const drafts = currentDrafts()
      // The page must get a landed file with the end of its draft, or it would show the old file in between.
      const ended = [...sent.keys()].some(draft => !drafts.includes(draft))
      const disk = mayHaveChanged || ended ? yield* look : undefined
      if (!disk && !ended && drafts.every(draft => sent.get(draft) === draft.text().length)) return
      emit({
        disk,
        drafts: drafts.map(draft => {
          const from = sent.get(draft) ?? 0
          return { file: draft.file, from, text: draft.text().slice(from) }
        }),
      })
      sent = new Map(drafts.map(draft => [draft, draft.text().length]))
    })

    while (true) {
      yield* changes.close
      yield* send
      yield* Effect.sleep(GATHER_MS)
      yield* changes.await
    }
  })
