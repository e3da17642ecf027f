// The source editor. It shows the file on disk until the reader types, and keeps what they typed until it is saved or discarded.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { SaveCanvasFile } from '../../contract/calls/canvas.ts'
import { entryOf } from '../../contract/canvas.ts'
import type { CardSource } from '../../contract/source.ts'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import { type Edit, isUnsaved } from './edits.ts'
import { usePanels } from './panels.ts'
import { Problem } from './pieces.tsx'
import { useExplain, useWords } from './words.ts'

export function Editor({
  chat,
  id,
  files,
}: { readonly chat: string; readonly id: string } & Pick<CardSource, 'files'>): ReactNode {
  const words = useWords()
  const explain = useExplain()
  const { call, edits } = usePanels()
  const [file, setFile] = useState(() => Object.keys(files).find(name => isUnsaved(edits.get(chat, name))) ?? entryOf(id))
  const [problem, setProblem] = useState<string>()
  const [saving, setSaving] = useState(false)
  const gutter = useRef<HTMLPreElement>(null)
  useStore(edits.revision)
  const edit = edits.get(chat, file)
  const onDisk = files[file]
  const text = edit?.text ?? onDisk ?? ''
  const changed = isUnsaved(edit)
  const setEdit = (next?: Edit): void => edits.set(chat, file, next)

  // A saved text stays on show until the disk has caught up with it.
  useEffect(() => {
    const shown = edits.get(chat, file)
    if (shown && !isUnsaved(shown)) edits.set(chat, file, undefined)
  }, [edits, chat, file, onDisk])

  async function save(): Promise<void> {
    if (!changed || saving) return
    setSaving(true)
    try {
      const base = await call(SaveCanvasFile, { chat, file, ...edit })
      setEdit({ base, text: edits.get(chat, file)?.text ?? edit.text })
      setProblem(undefined)
    } catch (error) {
      setProblem(explain(error))
    }
    setSaving(false)
  }

  function discard(): void {
    setEdit()
    setProblem(undefined)
  }

  return (
    <div className="lui-canvas-tool">
      <div className="lui-row">
        <select
          className="lui-button lui-grow"
          aria-label={words.file}
          value={file}
          onChange={event => setFile(event.target.value)}
        >
          {Object.keys({ ...files, [file]: '' }).map(name => (
            <option key={name} value={name}>
              {name + (isUnsaved(edits.get(chat, name)) ? ' •' : '')}
            </option>
          ))}
        </select>
        <Button disabled={!changed} onClick={discard}>
          {words.discard}
        </Button>
        <Button primary disabled={!changed} onClick={save}>
          {words.save}
        </Button>
      </div>
      <Problem text={problem} />
      <div className="lui-code lui-editor">
        <pre ref={gutter} aria-hidden>
          {text
            .split('\n')
            .map((_, line) => `${line + 1}\n`)
            .join('')}
        </pre>
        <textarea
          key={file}
          aria-label={words.sourceOf(file)}
          value={text}
          readOnly={onDisk === undefined}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          onChange={event => setEdit({ base: edit?.base ?? onDisk ?? '', text: event.target.value })}
          onScroll={event => (gutter.current!.scrollTop = event.currentTarget.scrollTop)}
          onKeyDown={event => {
            if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return
            event.preventDefault()
            void save()
          }}
        />
      </div>
    </div>
  )
}
