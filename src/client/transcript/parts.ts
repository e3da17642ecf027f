// A reply as the transcript draws it: runs of the host's own blocks, with cards between them.
import { type CardSegment, splitReply } from '../../markdown/fences.ts'
import type { Block, Reply } from '../../services/page/Slots.ts'

export type Part = { readonly kind: 'run'; readonly blocks: Block[] } | (CardSegment & { readonly index: number })

/** Nothing, if the host can draw the reply as it is. `index` counts listings apart from cards and patches. */
export function partsOf({
  blocks,
  phase,
  cardsBefore = 0,
}: Pick<Reply, 'blocks' | 'phase' | 'cardsBefore'>): readonly Part[] | undefined {
  const parts: Part[] = []
  const counts = { card: cardsBefore, listing: 0 }
  let changed = false

  function addToRun(block: Block): void {
    const last = parts.at(-1)
    if (last?.kind === 'run') last.blocks.push(block)
    else parts.push({ kind: 'run', blocks: [block] })
  }

  for (const [at, block] of blocks.entries()) {
    if (block.kind !== 'text' || !/```|~~~/.test(block.text)) {
      addToRun(block)
      continue
    }
    // A text that something follows has ended, whatever becomes of the reply.
    const segments = splitReply(block.text, at < blocks.length - 1 ? 'complete' : phase)
    changed ||= segments[0]?.kind !== 'prose' || segments[0].text !== block.text || segments.length > 1
    for (const segment of segments) {
      if (segment.kind === 'prose') addToRun({ kind: 'text', text: segment.text })
      else parts.push({ ...segment, index: counts[segment.kind === 'listing' ? 'listing' : 'card']++ })
    }
  }
  if (!changed) return undefined
  // The host draws its Stopped mark at the end of a run.
  if (phase === 'unfinished' && parts.at(-1)?.kind !== 'run') parts.push({ kind: 'run', blocks: [] })
  return parts
}
