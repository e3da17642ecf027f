// Has the checker look at the canvas as the editor holds it, saved or not, whenever the typing pauses.
import { useEffect, useRef, useState } from 'react'
import { CheckSource, type PlacedFinding } from '../../../contract/calls/editor.ts'
import { entryOf } from '../../../contract/canvas.ts'
import type { CardSource } from '../../../contract/source.ts'
import { usePanels } from '../panels.ts'

const PAUSE_MS = 500

export interface Checked {
  /** The texts that the findings are about. */
  readonly files: CardSource['files']
  readonly findings: readonly PlacedFinding[]
}

export function useFindings(chat: string, id: string, texts: CardSource['files']): Checked | undefined {
  const { call } = usePanels()
  const [checked, setChecked] = useState<Checked>()
  const running = useRef<Promise<void>>(undefined)
  const json = JSON.stringify(texts)

  useEffect(() => {
    let isCurrent = true
    async function check(): Promise<void> {
      if (!isCurrent) return
      const files = JSON.parse(json) as CardSource['files']
      const source = { entry: entryOf(id), files, phase: 'complete' as const }
      // Editing goes on without the checker, as when the host restarts. Old findings would mislead, so they go.
      const findings = await call(CheckSource, { chat, source }).catch(() => [])
      if (isCurrent) setChecked({ files, findings })
    }
    // The model's writes wait for the same checker, so the editor has one check under way at most.
    const timer = setTimeout(() => (running.current = Promise.resolve(running.current).then(check)), PAUSE_MS)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [call, chat, id, json])

  return checked
}
