// The canvas panel, whether it is a tab of the host's sidebar or stands by itself.
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import { Boundary } from '../../layers/Boundary.ts'
import type { TabProps } from '../../services/page/Sidebar.ts'
import { IconButton, ICONS } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { CanvasView } from './CanvasView.tsx'
import { usePanels } from './panels.ts'
import { Home } from './home/Home.tsx'
import css from './home/home.css'
import { MovedNotice } from './home/MovedNotice.tsx'
import { Tabs } from './home/Tabs.tsx'
import { CANVAS_ICONS, Problem } from './pieces.tsx'
import { useWords } from './words.ts'

export function Panel({ chat, close }: TabProps): ReactNode {
  const words = useWords()
  const panels = usePanels()
  useStore(panels.states)
  const { id, ids, listing: asked } = panels.stateOf(chat)
  const listing = asked === true || id === undefined
  const dialog = useRef<HTMLDialogElement>(null)
  const listButton = useRef<HTMLDivElement>(null)
  const [full, setFull] = useState(false)
  const leaveFull = useCallback(() => setFull(false), [setFull])
  const focusPanel = (): void => listButton.current?.querySelector('button')?.focus({ preventScroll: true })

  // Moving an iframe reloads it, so the panel is in a dialog all along, and full screen only lifts that to the top layer.
  useEffect(() => {
    if (!full) return
    const element = dialog.current!
    const opener = document.activeElement as HTMLElement | null
    element.showModal()
    opener?.focus()
    return () => element.close()
  }, [full])

  // The focus follows the reader from the Canvases button. A write never takes it. A sidebar is hidden until its next frame.
  const button = useStore(panels.onScreen)?.button
  const state = panels.stateOf(chat)
  useEffect(() => {
    if (!state.listing || document.activeElement !== button) return
    const frame = requestAnimationFrame(focusPanel)
    return () => cancelAnimationFrame(frame)
  }, [state, button])

  function onClose(): void {
    dialog.current?.close()
    close()
    requestAnimationFrame(() => button?.focus())
  }

  return (
    <dialog
      ref={dialog}
      className="lui-canvas"
      role={full ? undefined : 'none'}
      onClose={event => event.currentTarget.open || leaveFull()}
    >
      <style>{css}</style>
      <section aria-label={words.canvas}>
        <div ref={listButton} className="lui-canvas-bar">
          <IconButton
            label={words.all}
            path={CANVAS_ICONS.list}
            aria-pressed={listing}
            onClick={() => panels.select(chat, listing ? id : undefined)}
          />
          <Tabs chat={chat} ids={ids} front={listing ? undefined : id} onClosed={focusPanel} />
          <IconButton
            label={full ? words.exitFull : words.full}
            path={full ? ICONS.collapse : ICONS.expand}
            onClick={() => setFull(!full)}
          />
          <IconButton label={words.close} path={ICONS.close} onClick={onClose} />
        </div>
        <MovedNotice key={chat} chat={chat} onAnswered={focusPanel} />
        <div className="lui-canvas-main">
          {id !== undefined && (
            <div className="lui-canvas-body" data-covered={listing || undefined}>
              <Boundary key={`${chat}/${id}`} fallback={<Problem text={words.broken} />}>
                <CanvasView chat={chat} id={id} onEscape={leaveFull} />
              </Boundary>
            </div>
          )}
          {listing && (
            <Home
              key={chat}
              chat={chat}
              open={chosen => {
                panels.select(chat, chosen)
                focusPanel()
              }}
            />
          )}
        </div>
      </section>
    </dialog>
  )
}
