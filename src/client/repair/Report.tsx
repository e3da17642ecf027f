// Reports the fault that a card shows, for as long as it shows it, and offers Fix when no repair will come by itself.
import { type ReactNode, useContext, useEffect, useMemo, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { ExplainFault, type Failed, type RepairState, ReportFault, RequestFix } from '../../contract/calls/repair.ts'
import { asFailure } from '../../contract/errors.ts'
import type { CardProps } from '../chrome/extras.tsx'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { RunningVersion } from '../versions/context.ts'
import { useWords } from './words.ts'

function Status({ call, failed }: { readonly call: Call; readonly failed: Failed }): ReactNode {
  const words = useWords()
  const [state, setState] = useState<RepairState>()
  const [refusal, setRefusal] = useState<string>()
  useEffect(
    () => keepWatching(call, ReportFault, failed, { onPiece: setState, onFailure: () => setState(undefined) }),
    [call, failed],
  )

  function fix(): void {
    setRefusal(undefined)
    call(RequestFix, failed).catch((error: unknown) => setRefusal(asFailure(error).message))
  }

  if (state === 'waiting' || state === 'repairing') return <span className="lui-quiet">{words[state]}</span>
  if (state !== 'manual') return null
  return (
    <>
      <Button primary onClick={fix}>
        {words.fix}
      </Button>
      {refusal && <span className="lui-quiet">{words.notSent(refusal)}</span>}
    </>
  )
}

export function Report({ call, card }: CardProps & { readonly call: Call }): ReactNode {
  const { fault } = useStore(card.view)
  const shown = useStore(card.source)
  const source = useMemo(() => (shown?.phase === 'complete' ? { ...shown, phase: shown.phase } : undefined), [shown])

  useEffect(() => {
    if (!source || (fault?.kind !== 'compile' && fault?.kind !== 'link')) return
    const stop = new AbortController()
    // Without an answer, the compiler's own message stays.
    call(ExplainFault, source, { signal: stop.signal }).then(
      exact => exact && card.explain(fault, exact),
      () => {},
    )
    return () => stop.abort()
  }, [call, card, source, fault])

  const place = useContext(RunningVersion)?.place
  const failed = useMemo(() => {
    const { chat, canvas } = card.spec
    const ref = canvas === undefined ? place : { canvas }
    return ref && source && fault && { chat, card: ref, source, fault }
  }, [card, place, source, fault])
  return failed ? <Status call={call} failed={failed} /> : null
}
