// The Activity view: what a card has read, written, run and asked, newest first, and what it is always allowed.
import { type ReactNode, useEffect, useState } from 'react'
import type { RememberedCall } from '../../contract/calls/remembered.ts'
import { asFailure } from '../../contract/errors.ts'
import { Button } from '../ui/controls.tsx'
import { defineWords, language, useStore } from '../ui/words.ts'
import { spelledOut } from './Approval.tsx'
import type { CardProps } from './extras.tsx'
import { useWords } from './words.ts'

const useOwnWords = defineWords({
  en: { allowed: 'Always allowed', revoke: 'Revoke', failed: 'Not revoked.' },
  zh: { allowed: '始终允许', revoke: '撤销', failed: '未能撤销。' },
})

function AlwaysAllowed({ card }: CardProps): ReactNode {
  const words = useOwnWords()
  const calls = useStore(card.remembered)
  const [problem, setProblem] = useState('')
  // A host that cannot list them does not honour them either.
  useEffect(() => void card.remembered.refresh().catch(() => {}), [card])

  function revoke(call: RememberedCall): void {
    card.authority.revoke()
    setProblem('')
    card.remembered.allow(call, false).catch((error: unknown) => setProblem(`${words.failed} ${asFailure(error).message}`))
  }

  if (calls.length === 0) return null
  return (
    <div className="lui-panel" role="group" aria-label={words.allowed}>
      <strong>{words.allowed}</strong>
      {calls.map(call => (
        <div key={call.module + call.subject} className="lui-row">
          <code className="lui-grow lui-message">{spelledOut(call.subject)}</code>
          <Button onClick={() => revoke(call)}>{words.revoke}</Button>
        </div>
      ))}
      {problem && <div role="alert">{problem}</div>}
    </div>
  )
}

function Entries({ card }: CardProps): ReactNode {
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

export const ActivityList = ({ card }: CardProps): ReactNode => (
  <>
    <AlwaysAllowed card={card} />
    <Entries card={card} />
  </>
)
