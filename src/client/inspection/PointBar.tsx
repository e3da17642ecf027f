// The line under a card while the reader points in it. Pointing lasts for as long as this is mounted.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import type { Card } from '../../engine/cards/card.ts'
import { attach, pick, type Picked, pressWhilePointing } from '../../engine/inspection/point.ts'
import { onScreen } from '../chrome/onScreen.ts'
import { Button } from '../ui/controls.tsx'
import { defineWords } from '../ui/words.ts'
import { pointing } from './state.ts'

const LABEL_CHARACTERS = 60
const STEERING = /^(Arrow|Tab$|Enter$|Home$|End$| $)/

const useWords = defineWords({
  en: {
    hint: 'Pick the part that you want to talk about.',
    keys: 'Arrow keys move, Enter picks, Esc cancels.',
    cancel: 'Cancel',
    failed: 'That could not be added to your message.',
    picture: 'Picture',
    shape: 'Part of a chart',
    other: 'Part of the card',
  },
  zh: {
    hint: '选择你想谈论的部分。',
    keys: '方向键移动，Enter 选定，Esc 取消。',
    cancel: '取消',
    failed: '未能添加到你的消息中。',
    picture: '图像',
    shape: '图表的一部分',
    other: '卡片的一部分',
  },
})

function labelOf({ tag, text }: Picked, words: ReturnType<typeof useWords>): string {
  if (text) return text.length > LABEL_CHARACTERS ? `${text.slice(0, LABEL_CHARACTERS - 1).toWellFormed()}…` : text
  if (/^(svg|canvas|img|video)$/.test(tag)) return words.picture
  return /^(path|rect|circle|ellipse|line|poly\w+|g)$/.test(tag) ? words.shape : words.other
}

/** Both hosts mark their composer with this attribute. */
const composer = (): HTMLElement | null => document.querySelector('[data-composer-card] :is(textarea, [contenteditable=true])')

export function PointBar({ call, card }: { readonly call: Call; readonly card: Card }): ReactNode {
  const words = useWords()
  const bar = useRef<HTMLDivElement>(null)
  const [marked, setMarked] = useState('')
  const [failed, setFailed] = useState(false)

  useEffect(() => {
    const stop = new AbortController()
    const shown = onScreen(card)
    const opener = document.activeElement as HTMLElement | null
    const end = (): void => void (pointing.get()?.card === card && pointing.set(undefined))

    async function point(): Promise<void> {
      // A frame that ends under the pointer is as good as Escape.
      const picked = await pick(shown).catch(() => null)
      if (stop.signal.aborted) return
      if (picked) await attach(call, shown, picked, labelOf(picked, words))
      end()
      // An expanded card would hide the chip, and keep the focus from the composer.
      if (picked && card.spec.canvas === undefined) card.layout.set('fit')
      setTimeout(() => ((picked && composer()) || opener)?.focus({ preventScroll: true }))
    }

    // The focus may stay in the page, so its keys are passed on. The frame handles its own.
    function onKeyDown(event: KeyboardEvent): void {
      const steers = STEERING.test(event.key) && (event.target === bar.current || event.target === opener)
      if (event.isComposing || !(steers || event.key === 'Escape')) return
      event.preventDefault()
      event.stopImmediatePropagation()
      if (event.key !== 'Escape') return void pressWhilePointing(shown, event.key, event.shiftKey).then(setMarked, end)
      end()
      opener?.focus({ preventScroll: true })
    }

    addEventListener('keydown', onKeyDown, { capture: true, signal: stop.signal })
    bar.current!.focus({ preventScroll: true })
    point().catch(() => setFailed(true))
    return () => {
      stop.abort()
      end()
      pressWhilePointing(shown, 'Escape').catch(() => {})
    }
  }, [call, card, words])

  return (
    <div ref={bar} className="lui-row lui-quiet" tabIndex={-1} role="group" aria-label={words.hint} style={{ outline: 0 }}>
      <span className="lui-grow" role={failed ? 'alert' : undefined}>
        {failed ? words.failed : `${words.hint} ${matchMedia('(hover: hover)').matches ? words.keys : ''}`}
      </span>
      <span className="lui-unseen" aria-live="polite">
        {marked}
      </span>
      <Button onClick={() => pointing.set(undefined)}>{words.cancel}</Button>
    </div>
  )
}
