// Draws one fence of a reply: a card, a patch, or a listing that the reader may run.
import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { inlineSource } from '../../contract/source.ts'
import type { CardSegment } from '../../markdown/fences.ts'
import type { Reply } from '../../services/page/Slots.ts'
import { useCardHost } from '../cardHost.tsx'
import { InlineCard } from '../chrome/InlineCard.tsx'
import { useWords } from '../chrome/words.ts'
import { Button } from '../ui/controls.tsx'
import { versionsOf } from '../versions/chatVersions.ts'
import { FenceView } from '../versions/FenceView.tsx'

export interface PartProps {
  readonly call: Call
  readonly reply: Reply
  readonly part: CardSegment & { readonly index: number }
}

function FencePart({ reply: { chat, turn, step, fold }, part: { kind, id, index, source, phase }, call }: PartProps): ReactNode {
  const cards = useCardHost()
  const place = useMemo(() => ({ turn, step, index }), [turn, step, index])
  const fence = useMemo(
    () => ({ place, kind: kind === 'patch' ? kind : ('card' as const), id, text: source, phase }),
    [place, kind, id, source, phase],
  )
  return <FenceView cards={cards} versions={versionsOf(call, chat)} chat={chat} fence={fence} fold={fold} />
}

/** A listing that the reader has run. It has no name and no versions. */
function RunningListing({ reply: { chat, turn, step }, part: { index, source } }: PartProps): ReactNode {
  const cards = useCardHost()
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

export function CardPart(props: PartProps): ReactNode {
  return props.part.kind === 'listing' ? <ListingPart {...props} /> : <FencePart {...props} />
}
