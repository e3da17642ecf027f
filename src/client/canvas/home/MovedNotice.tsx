// Offers a moved workspace the values and versions that are kept under its old path.
import { type ReactNode, useEffect, useState } from 'react'
import { AnswerOldWorkspace, FindOldWorkspace, type OldWorkspace } from '../../../contract/calls/home.ts'
import { useCardHost } from '../../cardHost.tsx'
import { Button } from '../../ui/controls.tsx'
import { usePanels } from '../panels.ts'
import { Problem } from '../pieces.tsx'
import { useExplain, useWords } from './words.ts'

interface Props {
  readonly chat: string
  readonly onAnswered: () => void
}

export function MovedNotice({ chat, onAnswered }: Props): ReactNode {
  const words = useWords()
  const explain = useExplain()
  const { call } = usePanels()
  const cards = useCardHost()
  const [old, setOld] = useState<OldWorkspace | null>(null)
  const [attempt, setAttempt] = useState<{ readonly failure?: unknown }>()
  const isBusy = attempt !== undefined && attempt.failure === undefined

  useEffect(() => {
    const stop = new AbortController()
    call(FindOldWorkspace, { chat }, { signal: stop.signal }).then(setOld, () => {})
    return () => stop.abort()
  }, [call, chat])

  if (!old) return null
  const { path, canvases } = old

  async function answer(take: boolean): Promise<void> {
    if (isBusy) return
    setAttempt({})
    try {
      await call(AnswerOldWorkspace, { chat, path, take })
    } catch (failure) {
      return setAttempt({ failure })
    }
    // A canvas that reads its values only once has started without them.
    if (take)
      for (const card of cards.cards()) {
        if (card.spec.chat !== chat || card.spec.canvas === undefined) continue
        card.forget()
        card.retry()
      }
    setOld(null)
    onAnswered()
  }

  return (
    <div className="lui-canvas-notes">
      <div className="lui-panel" data-tone="ask" role="status">
        {words.moved(canvases, path)}
        <div className="lui-row">
          <Button primary aria-disabled={isBusy} onClick={() => answer(true)}>
            {words.takeAlong}
          </Button>
          <Button aria-disabled={isBusy} onClick={() => answer(false)}>
            {words.leave}
          </Button>
        </div>
      </div>
      {attempt?.failure !== undefined && <Problem text={explain(attempt.failure)} />}
    </div>
  )
}
