// The names along the top of the panel. Each can be closed, and the one in front is kept in view.
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { Button, IconButton, ICONS } from '../../ui/controls.tsx'
import { usePanels } from '../panels.ts'
import { closeTab } from './openNames.ts'
import { useWords } from './words.ts'

interface Props {
  readonly chat: string
  readonly ids: readonly string[]
  /** Undefined while the list is in front. */
  readonly front?: string
  /** The button that had the focus has gone. */
  readonly onClosed: () => void
}

export function Tabs({ chat, ids, front, onClosed }: Props): ReactNode {
  const words = useWords()
  const panels = usePanels()
  const strip = useRef<HTMLDivElement>(null)

  useLayoutEffect(() => {
    const element = strip.current!
    // `scrollIntoView` would also scroll the host's page, towards a sidebar that is still sliding in.
    function showFront(): void {
      const tab = element.querySelector<HTMLElement>('[data-front]')
      if (!tab) return
      const end = tab.offsetLeft + tab.offsetWidth - element.clientWidth
      element.scrollLeft = Math.min(tab.offsetLeft, Math.max(element.scrollLeft, end))
    }
    const resizes = new ResizeObserver(showFront)
    resizes.observe(element)
    return () => resizes.disconnect()
  }, [front, ids])

  function close(id: string): void {
    closeTab(panels, chat, id)
    onClosed()
  }

  return (
    <div ref={strip} className="lui-tabs" onWheel={event => event.currentTarget.scrollBy(event.deltaY, 0)}>
      {ids.map(id => (
        <span key={id} data-front={id === front || undefined} onAuxClick={event => event.button === 1 && close(id)}>
          <Button title={id} aria-pressed={id === front} onClick={() => panels.select(chat, id)}>
            {id}
          </Button>
          <IconButton label={words.closeTab(id)} path={ICONS.close} onClick={() => close(id)} />
        </span>
      ))}
    </div>
  )
}
