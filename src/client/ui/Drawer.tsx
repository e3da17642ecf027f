// Something that the reader has opened under a card.
import type { ReactNode } from 'react'
import { IconButton, ICONS, reveal } from './controls.tsx'
import { defineWords } from './words.ts'

const useWords = defineWords({
  en: { close: (title: string) => `Close ${title}` },
  zh: { close: title => `关闭${title}` },
})

interface Props {
  readonly title: string
  /** Stands in place of the title. */
  readonly heading?: ReactNode
  readonly onClose: () => void
  readonly children: ReactNode
}

/** It scrolls into view as it opens. Closing it leaves the keyboard's focus on the card's menu button. */
export function Drawer({ title, heading = title, onClose, children }: Props): ReactNode {
  const words = useWords()
  function close(button: HTMLElement): void {
    button.closest('.lui-card')?.querySelector<HTMLElement>('.lui-menu > button')?.focus({ preventScroll: true })
    onClose()
  }
  return (
    <div ref={reveal} className="lui-drawer lui-revealed">
      <div className="lui-row">
        <div className="lui-quiet lui-grow">{heading}</div>
        <IconButton label={words.close(title)} path={ICONS.close} onClick={event => close(event.currentTarget)} />
      </div>
      {children}
    </div>
  )
}
