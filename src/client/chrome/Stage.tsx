// The room that a card's frame takes, and the placeholder that stands there until it has something to show.
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { useStore } from '../ui/words.ts'
import { entryText } from './actions.tsx'
import type { CardProps } from './extras.tsx'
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
  const { painted, settled, height, unavailable } = useStore(card.view)
  const fills = useStore(card.layout) === 'fill'
  useLayoutEffect(() => card.attach(container.current!), [card])

  const waiting = !painted && !settled && !unavailable
  const fitted = waiting ? Math.max(height ?? 0, PLACEHOLDER_HEIGHT) : unavailable ? 0 : (height ?? 0)
  return (
    <div className="lui-stage" data-fills={fills || undefined} aria-busy={waiting} style={fills ? undefined : { height: fitted }}>
      <div ref={container} className="lui-frame" />
      {waiting && (
        <div className="lui-placeholder lui-quiet">
          <Progress card={card} otherwise={words.loading} />
        </div>
      )}
    </div>
  )
}
