// Compiles the statement that is being written. What is closed inside it is compiled once, as pieces, so a chunk costs the same
// however long the statement has grown:
//   written    return <ul><li>one</li><li>two</li><li>thr
//   compiled   return <ul>{$piece_k3}<li>thr</li></ul>
// The frame has the code of piece k3 from an earlier program, and puts it back.
import { PIECE_PREFIX, type Fragment } from '../../contract/program.ts'
import { SourceError } from '../transform/sucrase.ts'
import { compilePiece, compileStatement, placeholder, type Compiled, type UnitContext } from '../transform/unit.ts'
import type { Nesting } from './Nesting.ts'
import type { Cut } from './Scanner.ts'

/** Closed source shorter than this is cheaper to compile again than to set aside. */
const PIECE_LENGTH = 120

/** A range of the source that became a piece, and the placeholder that replaces it. */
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
  private readonly unfoldable = new Set<Nesting>()
  private cut: Cut | undefined

  constructor(
    readonly start: number,
    private readonly context: UnitContext,
    private readonly onPiece: (piece: Fragment) => void,
  ) {}

  update(text: string, cut: Cut): void {
    if (cut === this.cut) return
    this.cut = cut
    for (let nesting: Nesting | undefined = cut.nesting; nesting; nesting = nesting.parent)
      if (nesting.itemsEnd <= cut.at) this.fold(text, nesting)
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

  private fold(text: string, nesting: Nesting): void {
    const { start, itemsEnd: end } = nesting
    const kind = nesting.pieceKind()
    if (!kind || end - start < PIECE_LENGTH || this.unfoldable.has(nesting)) return
    const source = this.folded(text, start, end)
    if (source.length < PIECE_LENGTH) return
    try {
      const piece = compilePiece(source, kind, this.context.jsx)
      this.onPiece(piece)
      const fold = { start, end, text: placeholder(kind, PIECE_PREFIX + piece.id) }
      this.folds = [...this.folds.filter(other => other.end <= start), fold, ...this.folds.filter(other => other.start >= end)]
    } catch (error) {
      if (!(error instanceof SourceError)) throw error
      this.unfoldable.add(nesting)
    }
  }
}
