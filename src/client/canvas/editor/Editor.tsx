// The source editor. It shows the file on disk until the reader types, and keeps what they typed until it is saved or discarded.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { SaveCanvasFile, STALE_SAVE } from '../../../contract/calls/canvas.ts'
import { entryOf } from '../../../contract/canvas.ts'
import type { Failure } from '../../../contract/errors.ts'
import type { CardSource } from '../../../contract/source.ts'
import { Button, IconButton } from '../../ui/controls.tsx'
import { useStore } from '../../ui/words.ts'
import { type Edit, isUnsaved } from '../edits.ts'
import { usePanels } from '../panels.ts'
import { Problem } from '../pieces.tsx'
import { useExplain } from '../words.ts'
import { CodeField, type CodeFieldHandle } from './CodeField.tsx'
import css from './editor.css'
import { FindingList } from './FindingList.tsx'
import { useFindings } from './useFindings.ts'
import { useWords } from './words.ts'

const SEARCH_ICON = 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2'

/** A save that failed, with the edit that it was of. */
interface Refusal {
  readonly file: string
  readonly edit: Edit
  readonly error: unknown
}

/** A stale save stays so until the edit is dropped or the file changes back. Any other refusal is about one text only. */
function stillApplies({ edit: refused, error }: Refusal, edit: Edit | undefined, onDisk: string | undefined): boolean {
  if (!isUnsaved(edit)) return false
  return (error as Failure).code === STALE_SAVE ? edit.base === refused.base && onDisk !== edit.base : edit === refused
}

export function Editor({
  chat,
  id,
  files,
}: { readonly chat: string; readonly id: string } & Pick<CardSource, 'files'>): ReactNode {
  const words = useWords()
  const explain = useExplain()
  const { call, edits } = usePanels()
  const [file, setFile] = useState(() => Object.keys(files).find(name => isUnsaved(edits.get(chat, name))) ?? entryOf(id))
  const [refusal, setRefusal] = useState<Refusal>()
  const saving = useRef(false)
  const field = useRef<CodeFieldHandle>(null)
  useStore(edits.revision)
  const edit = edits.get(chat, file)
  const onDisk = files[file]
  const changed = isUnsaved(edit)
  const textOf = (name: string): string => (edits.get(chat, name)?.text ?? files[name] ?? '').replace(/\r\n?/g, '\n')
  const texts = Object.fromEntries(Object.keys({ ...files, [file]: '' }).map(name => [name, textOf(name)]))
  const checked = useFindings(chat, id, texts)

  // A saved text stays on show until the disk has caught up with it. An edit that the disk now holds is no edit any more.
  useEffect(() => {
    const shown = edits.get(chat, file)
    if (shown && (!isUnsaved(shown) || !isUnsaved({ ...shown, base: onDisk ?? shown.base }))) edits.set(chat, file, undefined)
  }, [edits, chat, file, onDisk])

  function onChange(text: string): void {
    const next = { base: edits.get(chat, file)?.base ?? onDisk ?? '', text }
    edits.set(chat, file, isUnsaved(next) && isUnsaved({ base: onDisk ?? next.base, text }) ? next : undefined)
  }

  async function save(): Promise<void> {
    const sent = edits.get(chat, file)
    if (!isUnsaved(sent) || saving.current) return
    saving.current = true
    try {
      const base = await call(SaveCanvasFile, { chat, file, ...sent })
      edits.set(chat, file, { base, text: edits.get(chat, file)?.text ?? sent.text })
      setRefusal(undefined)
    } catch (error) {
      setRefusal({ file, edit: sent, error })
    }
    saving.current = false
  }

  // A disabled button would drop the focus, so these two only say that they are.
  return (
    <div className="lui-canvas-tool lui-source">
      <style>{css}</style>
      <div className="lui-row">
        <select
          className="lui-button lui-grow"
          aria-label={words.file}
          value={file}
          onChange={event => setFile(event.target.value)}
        >
          {Object.keys(texts).map(name => (
            <option key={name} value={name}>
              {name + (isUnsaved(edits.get(chat, name)) ? ' •' : '')}
            </option>
          ))}
        </select>
        <IconButton label={words.search} path={SEARCH_ICON} onClick={() => field.current?.search()} />
        <Button aria-disabled={!changed} onClick={() => changed && edits.set(chat, file, undefined)}>
          {words.discard}
        </Button>
        <Button primary aria-disabled={!changed} onClick={save}>
          {words.save}
        </Button>
      </div>
      {refusal?.file === file && stillApplies(refusal, edit, onDisk) && <Problem text={explain(refusal.error)} />}
      <CodeField
        handle={field}
        file={file}
        text={texts[file]!}
        readOnly={onDisk === undefined}
        findings={checked?.files[file] === texts[file] ? checked?.findings : undefined}
        onChange={onChange}
        onSave={save}
      />
      <FindingList
        findings={checked?.findings ?? []}
        file={file}
        onChoose={finding => {
          setFile(finding.file)
          field.current?.goTo(finding)
        }}
      />
    </div>
  )
}
