// One call of `ask_with_card`: the card, Skip while it waits, and afterwards what became of it.
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { BROKEN_RESULT, CloseForm, FORM_CLOSED, SKIPPED_RESULT, WatchForms } from '../../contract/calls/asking.ts'
import { asFailure } from '../../contract/errors.ts'
import { inlineSource } from '../../contract/source.ts'
import type { Card } from '../../engine/cards/card.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import type { ToolCallProps } from '../../services/page/Slots.ts'
import { useCardHost } from '../cardHost.tsx'
import { InlineCard } from '../chrome/InlineCard.tsx'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { Answer } from './Answer.tsx'
import css from './asking.css'
import { useWords } from './words.ts'

type Ending = 'submitted' | 'skipped' | 'broken' | 'stopped'

function endingOf({ text, failed }: NonNullable<ToolCallProps['result']>): Ending {
  if (failed) return text.includes(BROKEN_RESULT) ? 'broken' : 'stopped'
  return text.startsWith(SKIPPED_RESULT) ? 'skipped' : 'submitted'
}

/** Whether the node half holds the turn for this form. Undefined until it has said. */
function useIsWaiting(call: Call, { chat, call: form, isWriting, result }: ToolCallProps): boolean | undefined {
  const [isWaiting, setIsWaiting] = useState<boolean>()
  const mayWait = !isWriting && !result
  useEffect(
    () => (mayWait ? keepWatching(call, WatchForms, { chat }, { onPiece: all => setIsWaiting(all.includes(form)) }) : undefined),
    [call, chat, form, mayWait],
  )
  return mayWait ? isWaiting : false
}

/** Drawn while the form waits. It offers Skip, and gives the card's fault to the model. */
function Waiting({ call, card, form }: { readonly call: Call; readonly card: Card; readonly form: string }): ReactNode {
  const words = useWords()
  const { chat } = card.spec
  const { fault } = useStore(card.view)
  const [problem, setProblem] = useState<string>()
  useLayoutEffect(() => card.authority.passes.grant(`${chat}/${form}`), [card, chat, form])
  // If this is lost, the fault stays on screen, with Skip under it.
  useEffect(
    () => void (fault && call(CloseForm, { chat, form, outcome: { kind: 'failed', fault } }).catch(() => {})),
    [call, chat, form, fault],
  )

  function skip(): void {
    call(CloseForm, { chat, form, outcome: { kind: 'skipped' } }).catch((error: unknown) => {
      if (asFailure(error).code !== FORM_CLOSED) setProblem(`${words.failed}: ${asFailure(error).message}`)
    })
  }

  return (
    <div className="lui-row">
      <span className="lui-quiet lui-grow" role="status">
        {problem ?? words.waiting}
      </span>
      <Button onClick={skip}>{words.skip}</Button>
    </div>
  )
}

interface Props {
  readonly call: Call
  readonly toolCall: ToolCallProps
}

export function Form({ call, toolCall }: Props): ReactNode {
  const cards = useCardHost()
  const words = useWords()
  const { chat, call: form, text, result, isDocked, keepUnfolded } = toolCall
  const card = useMemo(() => cards.card({ id: `${chat}/form/${form}`, chat, form }), [cards, chat, form])
  const isWaiting = useIsWaiting(call, toolCall)
  const ending = result && endingOf(result)

  // The source counts as complete only once the form waits. An early `submit` is held until then, like any call with effects.
  useLayoutEffect(() => {
    const before = card.source.get()?.phase
    if (before === 'complete' || text === '' || isWaiting === undefined) return
    const wasCutOff = ending === 'stopped' && before !== undefined
    card.setSource(inlineSource(text, wasCutOff ? 'unfinished' : isWaiting || ending ? 'complete' : 'streaming'))
  }, [card, text, isWaiting, ending])

  const element = useRef<HTMLDivElement>(null)
  const staysInSight = ending !== 'broken'
  useEffect(() => (staysInSight ? keepUnfolded?.(element.current!) : undefined), [keepUnfolded, staysInSight])

  // A form that the reader did not fill in here would show its defaults, and not what was sent.
  const [chosen, setChosen] = useState<boolean>()
  const showsCard = !ending || (chosen ?? (card.wasUsed && ending !== 'skipped'))

  return (
    <div ref={element} className="lui-form" data-docked={isDocked} role="group" aria-label={words.form}>
      <style>{css}</style>
      {showsCard && <InlineCard card={card} />}
      {isWaiting && <Waiting call={call} card={card} form={form} />}
      {ending && (
        <div className="lui-row">
          <span className="lui-quiet lui-grow" role="status">
            {words[ending]}
          </span>
          {text !== '' && <Button onClick={() => setChosen(!showsCard)}>{showsCard ? words.hideForm : words.showForm}</Button>}
        </div>
      )}
      {result && ending === 'submitted' && <Answer json={result.text} />}
    </div>
  )
}
