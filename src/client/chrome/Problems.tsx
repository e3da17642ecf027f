// What went wrong with a card, said outside its frame.
import type { ReactNode } from 'react'
import { type Fault, INLINE_ENTRY } from '../../contract/source.ts'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { tryAgain } from './Approval.tsx'
import { type CardProps, Extras } from './extras.tsx'
import { useWords } from './words.ts'

const EXCERPT_REACH = 60

/** `TypeError: x is null` becomes `x is null`. The model is still told the whole message. */
const withoutErrorName = (message: string): string => message.replace(/^(?:(?:Uncaught )?\w*(?:Error|Exception): )+/, '')

function Alert({
  title,
  message,
  children,
}: {
  readonly title: string
  readonly message: string
  readonly children?: ReactNode
}): ReactNode {
  const words = useWords()
  return (
    <div className="lui-panel" data-tone="error" role="alert">
      <strong>{title}</strong>
      <div className="lui-message lui-quiet">
        {words.details}
        {withoutErrorName(message)}
      </div>
      {children}
    </div>
  )
}

function FaultAlert({ card, fault: { kind, message, position } }: CardProps & { readonly fault: Fault }): ReactNode {
  const words = useWords()
  const line = position && card.source.get()?.files[position.file]?.split('\n')[position.line - 1]
  const excerpt = position && line?.slice(Math.max(0, position.column - EXCERPT_REACH), position.column + EXCERPT_REACH).trim()
  const place = position && [position.file !== INLINE_ENTRY && position.file, words.at(position.line, position.column)]
  return (
    <Alert title={[words.failed[kind], ...(place ?? [])].filter(Boolean).join(' · ')} message={message}>
      {excerpt && <pre className="lui-code">{excerpt}</pre>}
      <div className="lui-row">
        <Button onClick={() => tryAgain(card)}>{words.retry}</Button>
        <Extras card={card} place="error" />
      </div>
    </Alert>
  )
}

export function Problems({ card }: CardProps): ReactNode {
  const words = useWords()
  const { fault, explained, unavailable, blocked } = useStore(card.view)
  return (
    <>
      {unavailable && (
        <Alert title={words.unavailable} message={unavailable}>
          <div className="lui-row">
            <Button onClick={() => card.retry()}>{words.retry}</Button>
          </div>
        </Alert>
      )}
      {fault && <FaultAlert card={card} fault={explained?.fault === fault ? explained.exact : fault} />}
      {blocked.length > 0 && (
        <div className="lui-quiet" role="status">
          {words.blocked(blocked.join(', '))}
        </div>
      )}
    </>
  )
}
