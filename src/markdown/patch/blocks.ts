// Reads the SEARCH/REPLACE blocks of a patch.

export interface Block {
  /** The lines between SEARCH and REPLACE. */
  readonly lines: readonly string[]
  /** Which of them could be the `=======` line. There are several when the card's own source holds such a line. */
  readonly dividers: readonly number[]
  /** The patch's line that opens the block, counted from 0. */
  readonly line: number
}

export interface Blocks {
  /** The blocks that are closed, in order. */
  readonly blocks: readonly Block[]
  /** The line that opens a block which is not closed. */
  readonly open?: number
  /** The first marker outside any block. Reading stops there. */
  readonly stray?: number
}

const MARKER = /^\s*(?:(<{5,}) *SEARCH|(={5,})|(>{5,}) *REPLACE)\s*$/i
const USUAL_WIDTH = 7

interface Marker {
  readonly kind: 'open' | 'divide' | 'close'
  readonly width: number
}

function markerOf(line: string): Marker | undefined {
  const [, open, divide, close] = MARKER.exec(line) ?? []
  const marks = open ?? divide ?? close
  return marks === undefined ? undefined : { kind: open ? 'open' : divide ? 'divide' : 'close', width: marks.length }
}

/** A miscounted marker still belongs to a usual block. As with fences, a wider opener lets a block hold narrower markers as text. */
const belongs = ({ width }: Marker, opener: number): boolean =>
  opener > USUAL_WIDTH ? width >= opener : width <= USUAL_WIDTH + 2

/** Takes a patch a line at a time. Text between blocks is ignored. A whole block inside another is text of the outer one. */
export class BlockReader {
  private readonly blocks: Block[] = []
  private block?: {
    readonly line: number
    readonly width: number
    readonly lines: string[]
    readonly dividers: number[]
    depth: number
  }
  private stray?: number
  private count = 0

  get result(): Blocks {
    return this.stray === undefined ? { blocks: this.blocks, open: this.block?.line } : { blocks: this.blocks, stray: this.stray }
  }

  push(line: string): void {
    if (this.stray !== undefined) return
    const at = this.count++
    const marker = markerOf(line)
    const { block } = this
    if (!block) {
      if (marker?.kind === 'open') this.block = { line: at, width: marker.width, lines: [], dividers: [], depth: 0 }
      else if (marker) this.stray = at
      return
    }
    const kind = marker && belongs(marker, block.width) ? marker.kind : undefined
    if (kind === 'open') block.depth++
    if (kind === 'divide' && block.depth === 0) block.dividers.push(block.lines.length)
    if (kind === 'close' && block.depth-- === 0) {
      this.blocks.push({ lines: block.lines, dividers: block.dividers, line: block.line })
      this.block = undefined
    } else {
      block.lines.push(line)
    }
  }
}

export function readBlocks(patch: string): Blocks {
  const reader = new BlockReader()
  for (const line of patch.split('\n')) reader.push(line)
  return reader.result
}
