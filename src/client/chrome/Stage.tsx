// The room that a card's frame takes, and the placeholder that stands there until it has something to show.
import { type ReactNode, useLayoutEffect, useRef, useSyncExternalStore } from 'react'
import { useStore } from '../ui/words.ts'
import { entryText } from './entryText.ts'
import type { CardProps } from './extras.tsx'
import { Restart } from './Restart.tsx'
import { useWords } from './words.ts'

const PLACEHOLDER_HEIGHT = 64

/** How far the source has come. Only this renders again with each chunk. */
export function Progress({ card, otherwise }: CardProps & { readonly otherwise?: string }): ReactNode {
  const words = useWords()
  const phase = useStore(card.source)?.phase
  if (phase === 'streaming') return words.writing(entryText(card).split('\n').length)
  return phase === 'unfinished' ? words.unfinished : otherwise
}

export function Stage({ card }: CardProps): ReactNode {
  const words = useWords()
  const container = useRef<HTMLDivElement>(null)
  const { painted, settled, height, fault, unavailable, paused } = useStore(card.view)
  const fills = useStore(card.layout) === 'fill'
  const streaming = useSyncExternalStore(card.source.subscribe, () => card.source.get()?.phase === 'streaming')
  // A layout effect ends while its element is still in the page, which is when the frame can be parked.
  useLayoutEffect(() => card.attach(container.current!), [card])

  const waiting = !painted && !settled && !fault && !unavailable
  // A card that is only waiting for a new frame keeps the height that it had, so the chat does not shift.
  const least = waiting && (streaming || height === undefined) ? PLACEHOLDER_HEIGHT : 0
  const fitted = unavailable || paused ? 0 : Math.max(height ?? 0, least)
  return (
    <>
      <div
        className="lui-stage"
        data-fills={fills || undefined}
        aria-busy={waiting}
        style={fills ? undefined : { height: fitted }}
      >
        <div ref={container} className="lui-frame" />
        {waiting && (
          <div className="lui-placeholder lui-quiet">
            <Progress card={card} otherwise={words.loading} />
          </div>
        )}
      </div>
      <Restart card={card} />
    </>
  )
}
