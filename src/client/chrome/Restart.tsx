// The quiet line under a card that did not come back as the reader left it.
import type { ReactNode } from 'react'
import { Button } from '../ui/controls.tsx'
import { defineWords, useStore } from '../ui/words.ts'
import type { CardProps } from './extras.tsx'

const useWords = defineWords({
  en: {
    fresh: 'This card had to restart, so it started fresh. What it had saved is still there.',
    paused: 'This card is paused, because the cards on this page kept freezing.',
    resume: 'Resume',
  },
  zh: {
    fresh: '这张卡片不得不重启，已从头开始。它保存过的内容还在。',
    paused: '页面上的卡片反复卡住，这张卡片已暂停。',
    resume: '继续',
  },
})

export function Restart({ card }: CardProps): ReactNode {
  const words = useWords()
  const { paused, startedFresh, painted } = useStore(card.view)
  if (!paused && !(startedFresh && painted)) return null
  return (
    <div className="lui-restart lui-row lui-quiet" role="status">
      {paused ? words.paused : words.fresh}
      {paused && <Button onClick={() => card.retry()}>{words.resume}</Button>}
    </div>
  )
}
