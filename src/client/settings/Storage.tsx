// Storage, under the settings: what the plugin keeps for each chat and canvas, and the way to clear what deleted chats left.
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { ClearDeletedChats, ReadStorage, type StorageReport } from '../../contract/calls/storage.ts'
import { Button } from '../ui/controls.tsx'
import { formatBytes } from '../ui/formatBytes.ts'
import css from './storage.css'
import { StorageList } from './StorageList.tsx'
import { useWords } from './storageWords.ts'

interface ClearingProps {
  readonly deleted: StorageReport['chats']
  readonly onClear: () => Promise<void>
}

/** Asks before it clears. Its first button stays in place throughout, and so keeps the focus. */
function Clearing({ deleted, onClear }: ClearingProps): ReactNode {
  const words = useWords()
  const [step, setStep] = useState<'idle' | 'asking' | 'clearing'>('idle')
  const row = useRef<HTMLDivElement>(null)
  const canClear = deleted.length > 0 && step !== 'clearing'
  const size = formatBytes(deleted.reduce((sum, { bytes }) => sum + bytes, 0))

  async function answer(clears: boolean): Promise<void> {
    row.current?.querySelector('button')?.focus()
    if (clears) {
      setStep('clearing')
      await onClear()
    }
    setStep('idle')
  }

  return (
    <>
      <div ref={row} className="lui-row">
        <span className="lui-grow lui-quiet">{deleted.length > 0 ? words.leftOver(deleted.length, size) : words.noneLeft}</span>
        <Button aria-disabled={!canClear} aria-expanded={step === 'asking'} onClick={() => canClear && setStep('asking')}>
          {words.clear}
        </Button>
      </div>
      {step === 'asking' && (
        <div className="lui-panel" data-tone="ask" role="group" aria-label={words.clear}>
          {words.question(deleted.length)}
          <div className="lui-row">
            <Button onClick={() => answer(false)}>{words.cancel}</Button>
            <Button primary onClick={() => answer(true)}>
              {words.confirm}
            </Button>
          </div>
        </div>
      )}
    </>
  )
}

export function Storage({ call }: { readonly call: Call }): ReactNode {
  const words = useWords()
  const [report, setReport] = useState<StorageReport>()
  const [cleared, setCleared] = useState<typeof ClearDeletedChats.output.Type>()
  const [problem, setProblem] = useState<string>()
  const onError = useCallback((error: Error) => setProblem(error.message), [])
  const load = useCallback(() => call(ReadStorage, {}).then(setReport, onError), [call, onError])
  useEffect(() => void load(), [load])
  const deleted = report?.chats.filter(({ status }) => status === 'deleted') ?? []

  function retry(): void {
    setProblem(undefined)
    void load()
  }

  async function clear(): Promise<void> {
    setProblem(undefined)
    await call(ClearDeletedChats, { chats: deleted.map(({ id }) => id) }).then(setCleared, onError)
    await load()
  }

  return (
    <section className="lui-storage" aria-label={words.storage}>
      <style>{css}</style>
      <h3>{words.storage}</h3>
      <div className="lui-quiet">
        {report ? words.total(formatBytes(report.bytes), report.folder) : !problem && words.measuring}
      </div>
      {problem && (
        <div className="lui-panel" data-tone="error" role="alert">
          {problem}
          <div>
            <Button onClick={retry}>{words.retry}</Button>
          </div>
        </div>
      )}
      {report && <Clearing deleted={deleted} onClear={clear} />}
      <div className="lui-quiet" role="status">
        {cleared && words.cleared(cleared.chats, formatBytes(cleared.bytes))}
      </div>
      <StorageList
        title={words.chats}
        rows={report?.chats.map(chat => ({
          ...chat,
          name: chat.title ?? words.untitled[chat.status],
          where: chat.title === undefined ? chat.id : undefined,
          note: chat.status === 'unknown' ? words.unknown : undefined,
        }))}
      />
      <StorageList
        title={words.canvases}
        rows={report?.canvases.map(canvas => {
          // The stores of a canvas in the trash have the id `<id>.<uuid>`.
          const [name = '', trashed] = canvas.id.split('.')
          return {
            ...canvas,
            name,
            where: canvas.workspace,
            note: trashed ? words.inTrash : canvas.onDisk ? undefined : words.notOnDisk,
          }
        })}
      />
      <StorageList
        title={words.others}
        rows={report?.others.map(other => ({ ...other, name: words.folders[other.name] ?? other.name }))}
      />
    </section>
  )
}
