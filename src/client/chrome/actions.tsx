// Copy and Reset, which an inline card and a canvas both have.
import { type ReactNode, useState } from 'react'
import type { Card } from '../../engine/cards/card.ts'
import { Button, ICONS, reveal } from '../ui/controls.tsx'
import { Action } from '../ui/Menu.tsx'
import { useWords } from './words.ts'

/** Uses the copy event, because a page served over plain http has no `navigator.clipboard`. */
export function copyText(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  addEventListener('copy', fill, true)
  const copied = document.execCommand('copy')
  removeEventListener('copy', fill, true)
  return copied
}

/** The Reset action, and the question that it asks first when the card has stored values. They go in different places. */
export function useReset(card: Card): { readonly action: ReactNode; readonly question: ReactNode } {
  const words = useWords()
  const [asked, setAsked] = useState<{ readonly from: HTMLElement }>()

  function onReset(): void {
    if (card.stored.values().length === 0) card.reset()
    else setAsked({ from: document.activeElement as HTMLElement })
  }

  function answer(clear: boolean): void {
    if (clear) card.reset()
    asked?.from.focus()
    setAsked(undefined)
  }

  return {
    action: <Action label={words.reset} path={ICONS.reset} onClick={onReset} />,
    question: asked && (
      <div ref={reveal} className="lui-panel lui-revealed" data-tone="ask" role="alertdialog" aria-label={words.confirmReset}>
        <div className="lui-row">
          <span className="lui-grow">{words.confirmReset}</span>
          <Button autoFocus onClick={() => answer(false)}>
            {words.cancel}
          </Button>
          <Button primary onClick={() => answer(true)}>
            {words.clear}
          </Button>
        </div>
      </div>
    ),
  }
}
