// Copy and Reset, which an inline card and a canvas both have.
import { type ReactNode, useEffect, useState } from 'react'
import type { Card } from '../../engine/cards/card.ts'
import { Button, IconButton, ICONS } from '../ui/controls.tsx'
import type { CardProps } from './extras.tsx'
import { useWords } from './words.ts'

export function entryText(card: Card): string {
  const source = card.source.get()
  return source?.files[source.entry] ?? ''
}

/** By the copy event, which a page served over plain http has too. */
function copy(text: string): boolean {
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

export function CopyButton({ card }: CardProps): ReactNode {
  const words = useWords()
  const [copied, setCopied] = useState(false)
  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(setCopied, 1500, false)
    return () => clearTimeout(timer)
  }, [copied])
  return (
    <>
      <IconButton label={words.copy} path={copied ? ICONS.done : ICONS.copy} onClick={() => setCopied(copy(entryText(card)))} />
      <span className="lui-unseen" aria-live="polite">
        {copied && words.copied}
      </span>
    </>
  )
}

/** The Reset button, and the question that it asks first when the card has stored values. They go in different places. */
export function useReset(card: Card): { readonly button: ReactNode; readonly question: ReactNode } {
  const words = useWords()
  const [asked, setAsked] = useState<{ readonly keys: readonly string[]; readonly from: HTMLElement }>()

  function onReset(from: HTMLElement): void {
    const keys = card.storedKeys()
    if (keys.length === 0) card.reset()
    else setAsked({ keys, from })
  }

  function answer(clear: boolean): void {
    if (clear) card.reset()
    asked?.from.focus()
    setAsked(undefined)
  }

  const text = asked && words.confirmReset(asked.keys.join(', ').slice(0, 300))
  return {
    button: <IconButton label={words.reset} path={ICONS.reset} onClick={event => onReset(event.currentTarget)} />,
    question: asked && (
      <div className="lui-panel" data-tone="ask" role="alertdialog" aria-label={text}>
        <div className="lui-row">
          <span className="lui-grow">{text}</span>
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
