// Our own panel, for a host with no sidebar. It narrows the host's frame by its own width; on a phone it covers it.
import { type ReactNode, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react'
import { recall, remember } from '../../engine/remember.ts'
import { useStore } from '../ui/words.ts'
import { usePanels } from './panels.ts'
import { Panel } from './LazyPanel.ts'
import { useWords } from './words.ts'

const LEAST_WIDTH = 320
/** What the chat keeps, with the host's rail. */
const CHAT_WIDTH = 440
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: 32, ArrowRight: -32, Home: -Infinity, End: Infinity }

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener)
  return () => removeEventListener('resize', listener)
}

function OpenDock({ chat }: { readonly chat: string }): ReactNode {
  const words = useWords()
  const panels = usePanels()
  const element = useRef<HTMLDivElement>(null)
  const [wanted, setWanted] = useState(() => recall('canvas-width', Math.round(innerWidth * 0.42)))
  const most = useSyncExternalStore(onResize, () => innerWidth - CHAT_WIDTH)
  const clamp = (pixels: number): number => Math.round(Math.max(LEAST_WIDTH, Math.min(pixels, most)))
  const width = clamp(wanted)
  function resize(to: number): void {
    setWanted(clamp(to))
    remember('canvas-width', clamp(to))
  }
  const covers = most < LEAST_WIDTH

  useLayoutEffect(() => {
    const frame = element.current?.closest('[data-shell-overlay]')?.parentElement
    if (!frame || covers) return
    frame.style.marginRight = `${width}px`
    return () => void frame.style.removeProperty('margin-right')
  }, [width, covers])

  return (
    <div ref={element} className="lui-dock" style={{ width: covers ? '100%' : width }}>
      {!covers && (
        <div
          role="separator"
          tabIndex={0}
          aria-label={words.resize}
          aria-orientation="vertical"
          aria-valuenow={width}
          aria-valuemin={LEAST_WIDTH}
          aria-valuemax={most}
          onKeyDown={({ key }) => key in KEY_STEPS && resize(width + KEY_STEPS[key]!)}
          onPointerDown={event => {
            event.preventDefault()
            event.currentTarget.setPointerCapture(event.pointerId)
          }}
          onPointerMove={event => event.currentTarget.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX)}
        />
      )}
      <Panel chat={chat} close={() => panels.update(chat, { open: false })} />
    </div>
  )
}

export function Dock(): ReactNode {
  const panels = usePanels()
  const chat = useStore(panels.onScreen)?.chat
  const states = useStore(panels.states)
  const hasSidebar = useStore(panels.sidebar) !== undefined
  return !hasSidebar && chat !== undefined && states[chat]?.open && <OpenDock chat={chat} />
}
