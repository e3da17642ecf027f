// Gives a canvas's card its source: the files on disk, or the write that the model is still making.
// A half-written file would take away the field that the reader is typing in. So once they have used a canvas, a rewrite goes to
// a second card, the preview, while their own keeps running as it is and takes the finished files in one step.
import type { CanvasDisk, CanvasPiece } from '../../contract/calls/canvas.ts'
import { entryOf } from '../../contract/canvas.ts'
import type { Card } from '../../engine/cards/card.ts'
import { applyPiece, type LiveCanvas } from './live.ts'

export interface CanvasStatus {
  readonly disk?: CanvasDisk
  /** Whether the card has a source that still stands. */
  readonly exists: boolean
  /** The preview of a rewrite. It runs only if it is attached. */
  readonly rewrite?: Card
}

/** Returns the function to call with each piece of the canvas's watch. */
export function feedCanvas(card: Card, id: string, onStatus: (status: CanvasStatus) => void): (piece: CanvasPiece) => void {
  const entry = entryOf(id)
  const isStreaming = (): boolean => card.source.get()?.phase === 'streaming'
  let live: LiveCanvas = { drafts: {} }
  let rewrite: Card | undefined

  return piece => {
    const before = live.disk?.files
    live = applyPiece(live, piece)
    // Its files have changed while it is on screen: by a command, in the editor, or by Restore.
    if (before && piece.disk && JSON.stringify(before) !== JSON.stringify(piece.disk.files)) card.authority.passes.grant()
    if (!live.disk) return
    const { files, problem } = live.disk
    const writing = Object.keys(live.drafts).at(-1)
    const drafted = { ...files, ...live.drafts }
    const saved = entry in files ? ({ entry, files, phase: 'complete' } as const) : undefined
    const draft =
      writing !== undefined && entry in drafted ? ({ entry, files: drafted, phase: 'streaming', writing } as const) : undefined

    if (saved && draft && card.wasUsed) {
      // Only at the start: a rewrite of several files is not whole until the last has landed.
      if (!rewrite && !isStreaming()) card.setSource(saved)
      rewrite ??= card.twin()
      rewrite.setSource(draft)
    } else {
      rewrite = undefined
      // A new canvas, under the id of one that was deleted.
      const reappears = saved && before && !(entry in before) && files[entry] !== card.source.get()?.files[entry]
      if (((draft && !saved) || reappears) && !isStreaming()) card.forget()
      const source = draft ?? saved
      if (source) card.setSource(source)
      else if (problem === undefined) card.close()
    }
    onStatus({
      disk: live.disk,
      rewrite,
      exists: entry in drafted || (problem !== undefined && card.source.get()?.phase === 'complete'),
    })
  }
}
