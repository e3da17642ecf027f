// Steps through a canvas's versions. Each shows as a preview, with what it changed, and can be restored.
import { type ReactNode, useEffect, useState } from 'react'
import { type CanvasDisk, type FileDiff, ReadVersion, RestoreVersion } from '../../contract/calls/canvas.ts'
import { entryOf } from '../../contract/canvas.ts'
import type { Card } from '../../engine/cards/card.ts'
import { setPreview } from '../chrome/onScreen.ts'
import { Button, IconButton, ICONS } from '../ui/controls.tsx'
import { usePanels } from './panels.ts'
import { formatTime, Note, Problem } from './pieces.tsx'
import { useExplain, useWords } from './words.ts'

const MARKS: Readonly<Record<string, 'ins' | 'del' | 'i'>> = { '+': 'ins', '-': 'del', '@': 'i' }

function Diff({ file, lines }: FileDiff): ReactNode {
  return (
    <>
      <b>{file}</b>
      {lines.map((line, at) => {
        const Line = MARKS[line.charAt(0)] ?? 'span'
        return <Line key={at}>{line}</Line>
      })}
    </>
  )
}

interface Props {
  readonly card: Card
  readonly id: string
  readonly disk: CanvasDisk
  readonly onPreview: (preview?: Card) => void
}

export function Versions({ card, id, disk: { files, versions }, onPreview }: Props): ReactNode {
  const words = useWords()
  const explain = useExplain()
  const { call } = usePanels()
  const { chat } = card.spec
  /** With none chosen, the view follows the newest. */
  const [chosen, setChosen] = useState<number>()
  const [diff, setDiff] = useState<readonly FileDiff[]>([])
  const [failure, setFailure] = useState<unknown>()
  const newest = versions.at(-1)
  const version = versions.find(({ number }) => number === chosen) ?? newest
  const number = version?.number
  const isCurrent = version === newest && entryOf(id) in files

  useEffect(() => {
    if (number === undefined) return
    const stop = new AbortController()
    call(ReadVersion, { chat, id, number }, { signal: stop.signal }).then(
      read => {
        setFailure(undefined)
        setDiff(read.diff)
        const preview = isCurrent ? undefined : card.twin()
        // As unfinished, it may read but not act.
        preview?.setSource({ entry: entryOf(id), files: read.files, phase: 'unfinished' })
        setPreview(card, preview)
        onPreview(preview)
      },
      error => stop.signal.aborted || setFailure(error),
    )
    return () => stop.abort()
  }, [call, card, chat, id, number, isCurrent, onPreview])
  useEffect(
    () => () => {
      setPreview(card, undefined)
      onPreview()
    },
    [card, onPreview],
  )

  if (!version || !newest) return <Note>{words.noVersions}</Note>

  /** Not `disabled`: a button that ends its own run would drop the keyboard's focus. */
  function step(label: string, path: string, to: number): ReactNode {
    const kept = versions.some(other => other.number === to)
    const go = (): void => setChosen(to === newest?.number ? undefined : to)
    return <IconButton label={label} path={path} aria-disabled={!kept} onClick={kept ? go : undefined} />
  }

  const restore = (): Promise<void> =>
    call(RestoreVersion, { chat, id, number: version.number }).then(() => setChosen(undefined), setFailure)

  return (
    <div className="lui-canvas-tool">
      <div className="lui-row">
        {step(words.older, ICONS.older, version.number - 1)}
        {step(words.newer, ICONS.newer, version.number + 1)}
        <span className="lui-quiet lui-grow" role="status">
          {words.version(version.number, newest.number)} · {isCurrent ? words.current : formatTime(version.at)}
        </span>
        <Button primary aria-disabled={isCurrent} onClick={isCurrent ? undefined : restore}>
          {words.restore}
        </Button>
      </div>
      <Problem text={failure === undefined ? undefined : explain(failure)} />
      <pre key={number} className="lui-code lui-diff" tabIndex={0} role="group" aria-label={words.changes}>
        {diff.map(changed => (
          <Diff key={changed.file} {...changed} />
        ))}
      </pre>
    </div>
  )
}
