// Applies a patch to a card's source. Each block must match once, and all apply or none does.
import { type Block, readBlocks } from './patch/blocks.ts'
import { MATCHERS, type Splice } from './patch/match.ts'

/** What one block did. Lines count from 0. */
export interface Edit {
  /** Its first line, in the source as the blocks before it left that. */
  readonly at: number
  /** The line breaks that it took out, and the text that it put in. */
  readonly removed: number
  readonly text: string
  /** The patch's line at which that text starts. */
  readonly line: number
}

/** `line` is the patch's own line, and `block` the block's number. Both count from 0. */
export type PatchFailure = { readonly line: number } & (
  | { readonly reason: 'no-card'; readonly known: readonly string[] }
  | { readonly reason: 'no-blocks' | 'unclosed' | 'stray-marker' | 'no-divider' }
  | {
      readonly reason: 'not-found' | 'ambiguous'
      readonly block: number
      readonly search: readonly string[]
      /** The source as the blocks before this one left it, and the lines of it that match. */
      readonly source: string
      readonly matches: readonly number[]
    }
)

export type Patched = { readonly source: string; readonly edits: readonly Edit[] } | { readonly failure: PatchFailure }

const breaksIn = (text: string): number => text.split('\n').length - 1

/**
 * Of several `=======` lines, the divider is the last one whose text above is in the source:
 *   a ======= b ======= c    replaces "a ======= b" if the source has that, and otherwise "a".
 */
function matchesOf(
  source: string,
  { lines, dividers }: Block,
): { readonly divider: number; readonly splices: readonly Splice[] } {
  for (const divider of dividers.toReversed()) {
    for (const match of MATCHERS) {
      const splices = match(source, lines.slice(0, divider), lines.slice(divider + 1))
      if (splices.length > 0) return { divider, splices }
    }
  }
  return { divider: dividers[0]!, splices: [] }
}

/** While a patch is not `whole`, the blocks that have closed so far apply. */
export function applyPatch(original: string, patch: string, whole = true): Patched {
  // Half a closer or half a leaked tag, glued to the last marker, must not open that block again.
  const { blocks, open, stray } = readBlocks(whole ? patch : patch.replace(/(?<=REPLACE)(?:[`~]+|<|<\/[^]*)$/i, ''))
  if (stray !== undefined) return { failure: { reason: 'stray-marker', line: stray } }
  if (whole && open !== undefined) return { failure: { reason: 'unclosed', line: open } }
  if (whole && blocks.length === 0) return { failure: { reason: 'no-blocks', line: 0 } }

  let source = original
  const edits: Edit[] = []
  for (const [number, block] of blocks.entries()) {
    const { line } = block
    if (block.dividers.length === 0) return { failure: { reason: 'no-divider', line } }
    const { divider, splices } = matchesOf(source, block)
    const matches = splices.map(({ start }) => breaksIn(source.slice(0, start)))
    if (splices.length !== 1) {
      const reason = splices.length === 0 ? 'not-found' : 'ambiguous'
      return { failure: { reason, line, block: number, search: block.lines.slice(0, divider), source, matches } }
    }
    const { start, end, text } = splices[0]!
    edits.push({ at: matches[0]!, removed: breaksIn(source.slice(start, end)), text, line: line + divider + 2 })
    source = source.slice(0, start) + text + source.slice(end)
  }
  return { source, edits }
}
