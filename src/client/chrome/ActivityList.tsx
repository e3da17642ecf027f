// The Activity view: what a card has read, written, run and asked, newest first.
import type { ReactNode } from 'react'
import { language, useStore } from '../ui/words.ts'
import type { CardProps } from './extras.tsx'
import { useWords } from './words.ts'

export function ActivityList({ card }: CardProps): ReactNode {
  const words = useWords()
  const spoken = useStore(language)
  const entries = useStore(card.activity)
  if (entries.length === 0) return <div className="lui-panel lui-quiet">{words.noActivity}</div>
  return (
    <ol className="lui-panel lui-activity" aria-label={words.activity} tabIndex={0}>
      {entries.toReversed().map(({ id, at, label, detail, status, reason }) => (
        <li key={id}>
          <span className="lui-quiet">{label[spoken]}</span>
          <span className="lui-message">
            <code>{detail}</code>
            {reason && <div className="lui-quiet">{reason}</div>}
          </span>
          <span className="lui-quiet" data-status={status} title={new Date(at).toLocaleTimeString()}>
            {words.statuses[status]}
          </span>
        </li>
      ))}
    </ol>
  )
}
