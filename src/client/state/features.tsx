// Tells the reader, under a card, when its stored values cannot be read or saved.
import * as Effect from 'effect/Effect'
import type { ReactNode } from 'react'
import { explainStatus } from '../../engine/cards/storeWords.ts'
import { feature, type Feature } from '../../services/Graph.ts'
import { Cards } from '../Cards.tsx'
import type { CardProps } from '../chrome/extras.tsx'
import { onDemand } from '../onDemand.tsx'
import { language, useStore } from '../ui/words.ts'

const SetAsideNotice = onDemand(async () => (await import('./SetAsideNotice.tsx')).SetAsideNotice)

/** The failure is not loaded on demand: it is often that the host cannot be reached. */
function StoreNotices({ card }: CardProps): ReactNode {
  const status = useStore(card.stored.status)
  const problem = explainStatus(status, useStore(language))
  return (
    <>
      {problem && (
        <div className="lui-panel" data-tone="error" role="alert">
          <strong>{problem.title}</strong>
          <div className="lui-message">{problem.text}</div>
        </div>
      )}
      {status.setAside && <SetAsideNotice card={card} {...status.setAside} />}
    </>
  )
}

export const features: readonly Feature[] = [
  feature({
    name: 'storage notices',
    needs: [Cards],
    start: Effect.flatMap(Cards, cards => cards.extend({ id: 'storage', place: 'below', Component: StoreNotices })),
  }),
]
