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

/** Text between blocks is ignored. A whole block inside another is text of the outer one. */
export function readBlocks(patch: string): Blocks {
  const lines = patch.split('\n')
  const blocks: Block[] = []
  let open: { readonly line: number; readonly width: number; readonly dividers: number[]; depth: number } | undefined

  for (const [at, line] of lines.entries()) {
    const marker = markerOf(line)
    if (!marker || (open && !belongs(marker, open.width))) continue
    if (!open) {
      if (marker.kind !== 'open') return { blocks, stray: at }
      open = { line: at, width: marker.width, dividers: [], depth: 0 }
    } else if (marker.kind === 'open') {
      open.depth++
    } else if (marker.kind === 'divide') {
      if (open.depth === 0) open.dividers.push(at - open.line - 1)
    } else if (open.depth-- === 0) {
      blocks.push({ lines: lines.slice(open.line + 1, at), dividers: open.dividers, line: open.line })
      open = undefined
    }
  }
  return { blocks, open: open?.line }
}
