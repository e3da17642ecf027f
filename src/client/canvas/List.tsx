// Every canvas of the chat's workspace.
import { type ReactNode, useEffect, useState } from 'react'
import { ListCanvases } from '../../contract/calls/canvas.ts'
import { useWords as useCardWords } from '../chrome/words.ts'
import { Icon } from '../ui/controls.tsx'
import { usePanels } from './panels.ts'
import { CANVAS_ICONS, formatTime, Note, Problem } from './pieces.tsx'
import { useWords } from './words.ts'

const REFRESH_MS = 3000

export function List({ chat, onChoose }: { readonly chat: string; readonly onChoose: (id: string) => void }): ReactNode {
  const words = useWords()
  const { loading } = useCardWords()
  const { call } = usePanels()
  const [listed, setListed] = useState<typeof ListCanvases.output.Type | Error>()

  useEffect(() => {
    const refresh = (): Promise<void> => call(ListCanvases, { chat }).then(setListed, setListed)
    const timer = setInterval(refresh, REFRESH_MS)
    void refresh()
    return () => clearInterval(timer)
  }, [call, chat])

  if (listed instanceof Error) return <Problem text={listed.message} />
  if (!listed?.length) return <Note>{listed ? words.empty : loading}</Note>
  return (
    <ul aria-label={words.all}>
      {listed.map(({ id, changedAt }) => (
        <li key={id}>
          <button type="button" className="lui-button" onClick={() => onChoose(id)}>
            <Icon path={CANVAS_ICONS.canvas} />
            <span>{id}</span>
            <time className="lui-quiet">{formatTime(changedAt)}</time>
          </button>
        </li>
      ))}
    </ul>
  )
}
