// An open canvas as the page knows it: what is on disk, and what the model is still writing.
import type { CanvasDisk, CanvasPiece } from '../../contract/calls/canvas.ts'

export interface LiveCanvas {
  /** Undefined until the first piece. */
  readonly disk?: CanvasDisk
  /** Text by file, the one being written last. */
  readonly drafts: Readonly<Record<string, string>>
}

export const applyPiece = (canvas: LiveCanvas, { disk = canvas.disk, drafts }: CanvasPiece): LiveCanvas => ({
  disk,
  drafts: Object.fromEntries(drafts.map(({ file, from, text }) => [file, (canvas.drafts[file] ?? '').slice(0, from) + text])),
})
