// Our own panel, for a host with no sidebar. It narrows the host's frame by its own width; on a phone it covers it.
import { type ReactNode, useLayoutEffect, useMemo, useRef, useSyncExternalStore } from 'react'
import { useStore } from '../ui/words.ts'
import { remembered, useDesk } from './desk.ts'
import { Panel } from './Panel.tsx'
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
  const desk = useDesk()
  const element = useRef<HTMLDivElement>(null)
  const wanted = useMemo(() => remembered('canvas-width', Math.round(innerWidth * 0.42)), [])
  const most = useSyncExternalStore(onResize, () => innerWidth - CHAT_WIDTH)
  const clamp = (pixels: number): number => Math.round(Math.max(LEAST_WIDTH, Math.min(pixels, most)))
  const width = clamp(useStore(wanted))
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
          onKeyDown={({ key }) => key in KEY_STEPS && wanted.set(clamp(width + KEY_STEPS[key]!))}
          onPointerDown={event => {
            event.preventDefault()
            event.currentTarget.setPointerCapture(event.pointerId)
          }}
          onPointerMove={event =>
            event.currentTarget.hasPointerCapture(event.pointerId) && wanted.set(clamp(innerWidth - event.clientX))
          }
        />
      )}
      <Panel chat={chat} close={() => desk.update(chat, { open: false })} />
    </div>
  )
}

export function Dock(): ReactNode {
  const desk = useDesk()
  const chat = useStore(desk.onScreen)?.chat
  const seats = useStore(desk.seats)
  const hasSidebar = useStore(desk.sidebar) !== undefined
  return !hasSidebar && chat !== undefined && seats[chat]?.open && <OpenDock chat={chat} />
}
