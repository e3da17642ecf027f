// Draws one reply with its cards.
import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react'
import type { CardSegment } from '../../markdown/fences.ts'
import { inlineSource } from '../../contract/source.ts'
import { Boundary } from '../../layers/Boundary.ts'
import type { Block, Reply, ReplyProps } from '../../services/page/Slots.ts'
import type { CardHost } from '../../engine/cards/host.ts'
import { Extras } from '../chrome/extras.tsx'
import { InlineCard } from '../chrome/InlineCard.tsx'
import { useWords } from '../chrome/words.ts'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { partsOf } from './parts.ts'

interface PartProps {
  readonly cards: CardHost
  readonly reply: Reply
  readonly part: CardSegment & { readonly index: number }
}

function CardPart({ cards, reply: { chat, turn, step, fold }, part: { kind, index, source, phase } }: PartProps): ReactNode {
  const card = useMemo(
    () =>
      cards.card({
        id: [chat, turn, step, kind, index].join('/'),
        chat,
        place: kind === 'card' ? { turn, step, index } : undefined,
      }),
    [cards, chat, turn, step, kind, index],
  )
  useLayoutEffect(() => card.setSource(inlineSource(source, phase)), [card, source, phase])
  // Once for each fold: the reader may still fold the turn by hand.
  // oxlint-disable-next-line react-hooks/exhaustive-deps
  useLayoutEffect(() => fold?.open(), [fold?.key])
  const collapsed = useStore(card.collapsed)
  return (
    <>
      <Extras card={card} place="above" />
      {!collapsed && <InlineCard card={card} />}
    </>
  )
}

function ListingPart(props: PartProps): ReactNode {
  const words = useWords()
  const [running, setRunning] = useState(false)
  return (
    <>
      <div>
        <Button onClick={() => setRunning(!running)}>{running ? words.hide : words.run}</Button>
      </div>
      {running && <CardPart {...props} />}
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

export function ReplyView({ cards, reply, Run, children }: ReplyProps & { readonly cards: CardHost }): ReactNode {
  const parts = partsOf(reply)
  if (!parts) return children
  return (
    <div className="lui-reply">
      {parts.map((part, at) => {
        if (part.kind === 'run') return <RunPart key={at} Run={Run} blocks={part.blocks} last={at === parts.length - 1} />
        const View = part.kind === 'card' ? CardPart : ListingPart
        return (
          <Boundary key={`${part.kind}${part.index}`} fallback={<pre className="lui-code">{part.source}</pre>}>
            <View cards={cards} reply={reply} part={part} />
          </Boundary>
        )
      })}
    </div>
  )
}
