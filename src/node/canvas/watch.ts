// Keeps a page up to date with one canvas: its files, whoever changes them, and the writes that are under way.
// It asks the disk instead of being told: that works for a folder that does not exist yet, and on any kind of mount.
import * as Duration from 'effect/Duration'
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { CanvasPiece } from '../../contract/calls/canvas.ts'
import { type CanvasRef, Canvases } from './Canvases.ts'
import { stampCanvas } from './disk.ts'
import { type Draft, Writes } from './Writes.ts'

const LOOK_MS = 200
/** An editor may empty a file before it fills it, so a change must stand this long to count. A writer that never rests is cut short. */
const SETTLE_MS = 30
const SETTLE_TRIES = 10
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
    /** How much of each draft the page has. */
    let sent = new Map<Draft, number>()

    /** What is on disk, if that has changed. */
    const look = Effect.gen(function* () {
      let now = yield* stamp
      if (now === seen) return undefined
      for (let tries = seen === undefined ? 0 : SETTLE_TRIES; tries > 0 && now !== seen; tries--) {
        seen = now
        now = yield* Effect.delay(stamp, SETTLE_MS)
      }
      seen = now
      return yield* canvases.look(canvas)
    })

    /** A later write to a file stands in for an earlier one. */
    const currentDrafts = (): Draft[] =>
      writes
        .drafts(chat)
        .filter((draft, at, all) => draft.id === canvas.id && at === all.findLastIndex(({ file }) => file === draft.file))

    const send = (mustLook: boolean): Effect.Effect<void> =>
      Effect.gen(function* () {
        const drafts = currentDrafts()
        // The page must get a landed file with the end of its draft, or it would show the old file in between.
        const ended = [...sent.keys()].some(draft => !drafts.includes(draft))
        const disk = mustLook || ended || drafts.length === 0 ? yield* look : undefined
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

    let nextLook = 0
    while (true) {
      yield* changes.close
      const due = performance.now() >= nextLook
      const [took] = yield* Effect.timed(send(due))
      // A canvas that is slow to scan is scanned less often.
      if (due) nextLook = performance.now() + Math.max(LOOK_MS, Math.min(Duration.toMillis(took) * 5, 1000))
      yield* Effect.sleep(GATHER_MS)
      yield* Effect.timeoutOption(changes.await, Math.max(nextLook - performance.now(), 0))
    }
  })
