// Draws one reply with its cards.
import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react'
import type { CardSegment } from '../../markdown/fences.ts'
import { inlineSource } from '../../contract/source.ts'
import { Boundary } from '../../layers/Boundary.ts'
import type { Block, Reply, ReplyProps } from '../../services/page/Slots.ts'
import type { CardHost } from '../../engine/cards/host.ts'
import { InlineCard } from '../chrome/InlineCard.tsx'
import { useWords } from '../chrome/words.ts'
import { Button } from '../ui/controls.tsx'
import type { ChatVersions } from '../versions/chatVersions.ts'
import { FenceView } from '../versions/FenceView.tsx'
import { partsOf } from './parts.ts'

interface PartProps {
  readonly cards: CardHost
  readonly versions: ChatVersions
  readonly reply: Reply
  readonly part: CardSegment & { readonly index: number }
}

function FencePart({
  reply: { chat, turn, step, fold },
  part: { kind, id, index, source, phase },
  ...rest
}: PartProps): ReactNode {
  const place = useMemo(() => ({ turn, step, index }), [turn, step, index])
  const fence = useMemo(
    () => ({ place, kind: kind === 'patch' ? kind : ('card' as const), id, text: source, phase }),
    [place, kind, id, source, phase],
  )
  return <FenceView {...rest} chat={chat} fence={fence} fold={fold} />
}

/** A listing that the reader has run. It has no name and no versions. */
function RunningListing({ cards, reply: { chat, turn, step }, part: { index, source } }: PartProps): ReactNode {
  const id = [chat, turn, step, 'listing', index].join('/')
  const card = useMemo(() => cards.card({ id, chat }), [cards, id, chat])
  useLayoutEffect(() => card.setSource(inlineSource(source, 'complete')), [card, source])
  return <InlineCard card={card} />
}

function ListingPart(props: PartProps): ReactNode {
  const words = useWords()
  const [running, setRunning] = useState(false)
  return (
    <>
      <div>
        <Button onClick={() => setRunning(!running)}>{running ? words.hide : words.run}</Button>
      </div>
      {running && <RunningListing {...props} />}
    </>
  )
}

const contentOf = (block: Block | undefined): unknown => (block?.kind === 'text' ? block.text : block?.block)

/** Keeps the same array while its content is the same, so that the host does not draw finished prose again with each chunk. */
function RunPart({
  Run,
  blocks,
  last,
}: Pick<ReplyProps, 'Run'> & { readonly blocks: readonly Block[]; readonly last: boolean }): ReactNode {
  const [kept, keep] = useState(blocks)
  if (blocks.length !== kept.length || blocks.some((block, at) => contentOf(block) !== contentOf(kept[at]))) keep(blocks)
  return <Run blocks={kept} last={last} />
}

export function ReplyView({
  cards,
  versions,
  reply,
  Run,
  children,
}: ReplyProps & Pick<PartProps, 'cards' | 'versions'>): ReactNode {
  const parts = partsOf(reply)
  if (!parts) return children
  return (
    <div className="lui-reply">
      {parts.map((part, at) => {
        if (part.kind === 'run') return <RunPart key={at} Run={Run} blocks={part.blocks} last={at === parts.length - 1} />
        const View = part.kind === 'listing' ? ListingPart : FencePart
        return (
          <Boundary key={`${part.kind}${part.index}`} fallback={<pre className="lui-code">{part.source}</pre>}>
            <View cards={cards} versions={versions} reply={reply} part={part} />
          </Boundary>
        )
      })}
    </div>
  )
}
