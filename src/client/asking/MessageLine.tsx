// Says under a card what became of its last message, wherever the chat itself does not show that.
import { type ReactNode, useEffect, useState } from 'react'
import type { LastMessage } from '../../engine/cards/activity.ts'
import { DATA_ICON } from '../attachments/Chips.tsx'
import type { CardProps } from '../chrome/extras.tsx'
import { Icon, IconButton, ICONS } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import css from './asking.css'
import { dataLabel, useWords } from './words.ts'

/** How long the line stays for a message that has arrived and has no data to look at. */
const SENT_MS = 8000

export function MessageLine({ card, message }: CardProps & { readonly message: LastMessage }): ReactNode {
  const words = useWords()
  const { text, data, state, reason } = message
  const [showsData, setShowsData] = useState(false)
  // A canvas or an expanded card may cover the chat.
  const mayCoverChat = useStore(card.layout) === 'fill'
  const isRoutine = state === 'sent' && data === undefined
  useEffect(() => {
    if (!isRoutine) return
    const timer = setTimeout(() => card.activity.lastMessage.set(undefined), SENT_MS)
    return () => clearTimeout(timer)
  }, [card, message, isRoutine])
  if (isRoutine && !mayCoverChat) return null

  return (
    <div className="lui-sent">
      <style>{css}</style>
      <div className="lui-sent-line lui-quiet" data-state={state}>
        {state !== 'failed' && state !== 'withdrawn' && <Icon path={state === 'sent' ? ICONS.done : ICONS.versions} />}
        <span role="status">
          {words[state]}
          {reason ? `: ${reason}` : mayCoverChat && `: “${text}”`}
        </span>
        {data !== undefined && (
          <button type="button" className="lui-data-chip" aria-expanded={showsData} onClick={() => setShowsData(!showsData)}>
            <Icon path={DATA_ICON} />
            {dataLabel(data)}
          </button>
        )}
        <IconButton label={words.dismiss} path={ICONS.close} onClick={() => card.activity.lastMessage.set(undefined)} />
      </div>
      {showsData && data !== undefined && (
        <pre className="lui-code" tabIndex={0}>
          {JSON.stringify(JSON.parse(data), null, 2)}
        </pre>
      )}
    </div>
  )
}
