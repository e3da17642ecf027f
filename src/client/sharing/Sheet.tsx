// The box that Share and Import are drawn in, and the state of the one call that each has under way.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { READ_ONLY } from '../../contract/calls/canvas.ts'
import { asFailure } from '../../contract/errors.ts'
import { isBreak } from '../../engine/transport/keepWatching.ts'
import { IconButton, ICONS, reveal } from '../ui/controls.tsx'
import css from './sharing.css'
import { useWords } from './words.ts'

interface Props {
  readonly title: string
  readonly onClose: () => void
  readonly children: ReactNode
}

/** It takes the focus, also when its title changes. Escape closes it, and the focus goes back to where it came from. */
export function Sheet({ title, onClose, children }: Props): ReactNode {
  const words = useWords()
  const box = useRef<HTMLDivElement>(null)
  const [opener] = useState(() => document.activeElement as HTMLElement | null)
  useEffect(() => {
    box.current!.focus({ preventScroll: true })
    reveal(box.current)
  }, [title])

  function close(): void {
    opener?.focus({ preventScroll: true })
    onClose()
  }

  return (
    <div
      ref={box}
      className="lui-panel lui-revealed lui-sheet"
      role="group"
      aria-label={title}
      tabIndex={-1}
      onKeyDown={event => {
        if (event.key !== 'Escape' || event.nativeEvent.isComposing) return
        event.preventDefault()
        event.stopPropagation()
        close()
      }}
    >
      <style>{css}</style>
      <div className="lui-row">
        <strong className="lui-grow">{title}</strong>
        <IconButton label={words.close} path={ICONS.close} onClick={close} />
      </div>
      {children}
    </div>
  )
}

export interface Task {
  readonly busy: boolean
  /** Why the last run failed, ready to draw. */
  readonly problem: ReactNode
  /** Does nothing while a run is under way. The signal aborts when the component goes. */
  readonly run: (work: (signal: AbortSignal) => Promise<void>) => Promise<void>
}

export function useTask(): Task {
  const words = useWords()
  const running = useRef<AbortController>(undefined)
  const [{ busy, error }, setState] = useState<{ readonly busy: boolean; readonly error?: unknown }>({ busy: false })
  useEffect(() => () => running.current?.abort(), [])

  async function run(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (running.current) return
    running.current = new AbortController()
    setState({ busy: true })
    const error = await work(running.current.signal).catch((failure: unknown) => failure)
    running.current = undefined
    setState({ busy: false, error })
  }

  const { code, message } = asFailure(error)
  const problem = error !== undefined && (
    <div className="lui-panel" data-tone="error" role="alert">
      {isBreak(error) ? words.unreachable : code === READ_ONLY ? words.readOnly : message}
    </div>
  )
  return { busy, problem, run }
}
