// One open canvas: its card, its problems, and the tools under it.
import { type ReactNode, useEffect, useState } from 'react'
import type { Card } from '../../engine/cards/card.ts'
import { useReset } from '../chrome/actions.tsx'
import { ActivityList } from '../chrome/ActivityList.tsx'
import { Approval } from '../chrome/Approval.tsx'
import { Extras } from '../chrome/extras.tsx'
import { Problems } from '../chrome/Problems.tsx'
import { Progress, Stage } from '../chrome/Stage.tsx'
import { Toolbar } from '../chrome/Toolbar.tsx'
import { useWords as useCardWords } from '../chrome/words.ts'
import { ICONS } from '../ui/controls.tsx'
import { Action } from '../ui/Menu.tsx'
import { useStore } from '../ui/words.ts'
import { Editor } from './Editor.tsx'
import { CANVAS_ICONS, Note, Problem } from './pieces.tsx'
import { useCanvas } from './useCanvas.ts'
import { Versions } from './Versions.tsx'
import { useWords } from './words.ts'

type Tool = 'source' | 'versions' | 'activity'

/** Covers the canvas's own card, once there is something to cover it with. */
function Cover({ card }: { readonly card: Card }): ReactNode {
  const { painted, settled } = useStore(card.view)
  return (
    <div className="lui-cover" data-shown={painted || settled || undefined}>
      <Stage card={card} />
    </div>
  )
}

interface Props {
  readonly chat: string
  readonly id: string
  /** The reader pressed Escape in the card, which had no use for it. */
  readonly onEscape: () => void
}

export function CanvasView({ chat, id, onEscape }: Props): ReactNode {
  const words = useWords()
  const cardWords = useCardWords()
  const { card, disk, exists, rewrite } = useCanvas(chat, id)
  const [tool, setTool] = useState<Tool>()
  const [older, setOlder] = useState<Card>()
  const reset = useReset(card)
  const { painted } = useStore(card.view)
  const cover = older ?? rewrite
  useEffect(() => card.escapes.subscribe(onEscape), [card, onEscape])

  const toggle = (name: Tool, label: string, path: string): ReactNode => (
    <Action label={label} path={path} pressed={tool === name} onClick={() => setTool(tool === name ? undefined : name)} />
  )

  return (
    <>
      <div className="lui-canvas-notes">
        <Problem text={disk?.problem} />
        {exists && !cover && <Problems card={card} />}
      </div>
      <div className="lui-canvas-stage">
        {cover && <Cover card={cover} />}
        {exists ? <Stage card={card} /> : !disk?.problem && <Note>{disk ? words.missing : cardWords.loading}</Note>}
      </div>
      <div className="lui-canvas-notes">
        <Approval card={card} />
        <Extras card={card} place="below" />
        {reset.question}
        {tool === 'activity' && <ActivityList card={card} />}
      </div>
      {disk && tool === 'source' && <Editor chat={chat} id={id} files={disk.files} />}
      {disk && tool === 'versions' && <Versions card={card} id={id} disk={disk} onPreview={setOlder} />}
      <Toolbar
        card={card}
        status={exists && (rewrite || painted) && <Progress card={rewrite ?? card} />}
        icons={
          <>
            {toggle('source', cardWords.source, ICONS.source)}
            {toggle('versions', words.versions, CANVAS_ICONS.versions)}
          </>
        }
        items={
          <>
            {toggle('activity', cardWords.activity, ICONS.activity)}
            {reset.action}
          </>
        }
        runs={exists}
      />
    </>
  )
}
