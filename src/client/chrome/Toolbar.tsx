// The line under a card or a canvas: its status, a few icons, and the Card menu.
import { type ReactNode, useEffect, useState } from 'react'
import { ICONS } from '../ui/controls.tsx'
import { Action, Menu } from '../ui/Menu.tsx'
import { copyText } from './actions.tsx'
import { entryText } from './entryText.ts'
import { type CardProps, Extras } from './extras.tsx'
import { onScreen } from './onScreen.ts'
import { useWords } from './words.ts'

const COPIED_MS = 2000

interface Props extends CardProps {
  readonly status: ReactNode
  /** `Action`s shown as icons, after those that other features add. */
  readonly icons: ReactNode
  /** `Action`s for the menu, between Copy and those that other features add. */
  readonly items: ReactNode
  /** False when there is no card to act on, as for a deleted canvas. Only `icons` show then. */
  readonly runs?: boolean
}

export function Toolbar({ card, status, icons, items, runs = true }: Props): ReactNode {
  const words = useWords()
  const [copied, setCopied] = useState(false)
  useEffect(() => {
    if (!copied) return
    const timer = setTimeout(setCopied, COPIED_MS, false)
    return () => clearTimeout(timer)
  }, [copied])

  return (
    <div className="lui-footer">
      <span className="lui-quiet">
        {status} <span aria-live="polite">{copied && words.copied}</span>
      </span>
      <div className="lui-actions" role="group" aria-label={words.actions}>
        {runs && <Extras card={card} place="toolbar" />}
        {icons}
        {runs && (
          <Menu label={words.menu}>
            <Action label={words.copy} path={ICONS.copy} onClick={() => setCopied(copyText(entryText(onScreen(card))))} />
            {items}
            <Extras card={card} place="menu" />
          </Menu>
        )}
      </div>
    </div>
  )
}
