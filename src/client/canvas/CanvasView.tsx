// One open canvas: its card, its problems, and the tools under it.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Card } from '../../engine/cards/card.ts'
import { useReset } from '../chrome/actions.tsx'
import { ActivityList } from '../chrome/ActivityList.tsx'
import { Approval } from '../chrome/Approval.tsx'
import { Extras } from '../chrome/extras.tsx'
import { Problems } from '../chrome/Problems.tsx'
import { Progress, Stage } from '../chrome/Stage.tsx'
import { Toolbar } from '../chrome/Toolbar.tsx'
import { useWords as useCardWords } from '../chrome/words.ts'
import { onDemand } from '../onDemand.tsx'
import { Button, ICONS } from '../ui/controls.tsx'
import { Action } from '../ui/Menu.tsx'
import { useStore } from '../ui/words.ts'
import { isUnsaved } from './edits.ts'
import { useOpenCanvas } from './home/useOpenCanvas.ts'
import { usePanels } from './panels.ts'
import { Note, Problem } from './pieces.tsx'
import { useCanvas } from './useCanvas.ts'
import { useInView } from './useInView.ts'
import { Versions } from './Versions.tsx'
import { useWords } from './words.ts'

const Editor = onDemand(async () => (await import('./editor/Editor.tsx')).Editor)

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

/** Says that the editor holds text which is not on disk. Only this renders again with each key. */
function UnsavedSource({ chat, files }: { readonly chat: string; readonly files: readonly string[] }): ReactNode {
  const words = useWords()
  const { edits } = usePanels()
  useStore(edits.revision)
  return files.some(file => isUnsaved(edits.get(chat, file))) && words.unsavedSource
}

/** How far a rewrite has come, and the way to watch it. */
function RewriteStatus({
  card,
  shown,
  onToggle,
}: {
  readonly card: Card
  readonly shown: boolean
  readonly onToggle: () => void
}): ReactNode {
  const words = useWords()
  return (
    <>
      <Button onClick={onToggle}>{shown ? words.hidePreview : words.preview}</Button> <Progress card={card} />
    </>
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
  useOpenCanvas(chat, id, card, disk)
  const [tool, setTool] = useState<Tool>()
  const [older, setOlder] = useState<Card>()
  const reset = useReset(older ?? card)
  const { painted } = useStore(card.view)
  const [previewed, setPreviewed] = useState<Card>()
  const preview = rewrite === previewed ? rewrite : undefined
  const cover = older ?? preview
  const stage = useRef<HTMLDivElement>(null)
  useInView(stage, chat, id)
  useEffect(() => card.escapes.subscribe(onEscape), [card, onEscape])

  const toggle = (name: Tool, label: string, path: string): ReactNode => (
    <Action label={label} path={path} pressed={tool === name} onClick={() => setTool(tool === name ? undefined : name)} />
  )

  return (
    <>
      <div className="lui-canvas-notes">
        <Problem text={disk?.problem} />
        {preview && <div className="lui-quiet">{words.previewOnly}</div>}
        {exists && !cover && <Problems card={card} />}
      </div>
      <div ref={stage} className="lui-canvas-stage">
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
        status={
          rewrite ? (
            <RewriteStatus
              card={rewrite}
              shown={preview !== undefined}
              onToggle={() => setPreviewed(preview ? undefined : rewrite)}
            />
          ) : (
            <>
              {exists && painted && <Progress card={card} />} <UnsavedSource chat={chat} files={Object.keys(disk?.files ?? {})} />
            </>
          )
        }
        icons={
          <>
            {toggle('source', cardWords.source, ICONS.source)}
            {toggle('versions', words.versions, ICONS.versions)}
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
