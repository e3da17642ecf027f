// Compiles the statement that is being written. What is closed inside it is compiled once, as pieces, so a chunk costs the same
// however long the statement has grown.
import { PIECE_PREFIX, type Fragment } from '../../contract/program.ts'
import { SourceError } from '../transform/sucrase.ts'
import { compilePiece, compileStatement, placeholder, type Compiled, type UnitContext } from '../transform/unit.ts'
import type { Frame } from './Frame.ts'
import type { Cut } from './Scanner.ts'

/** Closed source shorter than this is cheaper to compile again than to set aside. */
const PIECE_LENGTH = 120

/** A range of the source that a piece stands for. */
interface Fold {
  readonly start: number
  readonly end: number
  readonly text: string
}

export class OpenStatement {
  /** The newest cut that compiled. */
  compiled: Compiled | undefined
  /** In order, and none inside another. */
  private folds: Fold[] = []
  private readonly unfoldable = new Set<Frame>()
  private cut: Cut | undefined

  constructor(
    readonly start: number,
    private readonly context: UnitContext,
    private readonly onPiece: (piece: Fragment) => void,
  ) {}

  update(text: string, cut: Cut): void {
    if (cut === this.cut) return
    this.cut = cut
    for (let frame: Frame | undefined = cut.frame; frame; frame = frame.parent)
      if (frame.itemsEnd <= cut.at) this.fold(text, frame)
    try {
      this.compiled = compileStatement(this.folded(text, this.start, cut.at) + cut.suffix, this.context)
    } catch (error) {
      if (!(error instanceof SourceError)) throw error
    }
  }

  private folded(text: string, start: number, end: number): string {
    let result = ''
    let at = start
    for (const fold of this.folds) {
      if (fold.start < start || fold.end > end) continue
      result += text.slice(at, fold.start) + fold.text
      at = fold.end
    }
    return result + text.slice(at, end)
  }

  private fold(text: string, frame: Frame): void {
    const { start, itemsEnd: end } = frame
    const kind = frame.pieceKind()
    if (!kind || end - start < PIECE_LENGTH || this.unfoldable.has(frame)) return
    const source = this.folded(text, start, end)
    if (source.length < PIECE_LENGTH) return
    try {
      const piece = compilePiece(source, kind, this.context.jsx)
      this.onPiece(piece)
      const fold = { start, end, text: placeholder(kind, PIECE_PREFIX + piece.id) }
      this.folds = [...this.folds.filter(other => other.end <= start), fold, ...this.folds.filter(other => other.start >= end)]
    } catch (error) {
      if (!(error instanceof SourceError)) throw error
      this.unfoldable.add(frame)
    }
  }
}
