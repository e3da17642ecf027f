// The personal library, as a section of the canvases' home.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { CopyFromLibrary, type LibraryItem, ListLibrary, RemoveFromLibrary } from '../../contract/calls/sharing.ts'
import { matcher } from '../../utils/search.ts'
import { CANVAS_ICONS, formatTime, Note, Problem } from '../canvas/pieces.tsx'
import { Button, IconButton } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import css from './library.css'
import { additions } from './SharingActions.tsx'
import { useTask } from './Sheet.tsx'
import { useWords } from './words.ts'

interface RowProps {
  readonly item: LibraryItem
  readonly onCopy: () => Promise<void>
  readonly onRemove: () => Promise<void>
}

function Row({ item: { canvas, addedAt, path }, onCopy, onRemove }: RowProps): ReactNode {
  const words = useWords()
  const { busy, problem, run } = useTask()
  const [askedFrom, setAskedFrom] = useState<HTMLElement>()
  const title = canvas?.title ?? words.damaged

  function cancel(): void {
    askedFrom?.focus()
    setAskedFrom(undefined)
  }

  return (
    <li>
      <div className="lui-library-item">
        <div>
          <bdi>{title}</bdi>
          <span className="lui-quiet">
            {canvas?.id ?? path} · {formatTime(addedAt)}
          </span>
        </div>
        {canvas && (
          <Button aria-label={words.copyOf(title)} aria-disabled={busy} onClick={() => run(onCopy)}>
            {words.copy}
          </Button>
        )}
        <IconButton label={words.removeOf(title)} path={CANVAS_ICONS.bin} onClick={event => setAskedFrom(event.currentTarget)} />
      </div>
      {askedFrom && (
        <div className="lui-panel" data-tone="ask" role="alertdialog" aria-label={words.confirmRemove}>
          <div className="lui-row">
            <span className="lui-grow">{words.confirmRemove}</span>
            <Button autoFocus onClick={cancel}>
              {words.cancel}
            </Button>
            <Button primary aria-disabled={busy} onClick={() => run(onRemove)}>
              {words.remove}
            </Button>
          </div>
        </div>
      )}
      {problem}
    </li>
  )
}

interface Props {
  readonly call: Call
  readonly chat: string
  readonly query: string
  readonly onCopied: (id: string) => void
}

export function Library({ call, chat, query, onCopied }: Props): ReactNode {
  const words = useWords()
  const section = useRef<HTMLDivElement>(null)
  const [items, setItems] = useState<readonly LibraryItem[] | Error>()
  const added = useStore(additions)

  // Another tab or the command may have changed it, while this page did not have the focus.
  useEffect(() => {
    const load = (): Promise<void> => call(ListLibrary, {}).then(setItems, setItems)
    void load()
    addEventListener('focus', load)
    return () => removeEventListener('focus', load)
  }, [call, added])

  async function remove(key: string): Promise<void> {
    await call(RemoveFromLibrary, { key })
    section.current?.focus({ preventScroll: true })
    setItems(await call(ListLibrary, {}))
  }

  if (items instanceof Error) return <Problem text={items.message} />
  const matches = matcher(query)
  const shown = items?.filter(({ canvas }) => matches(`${canvas?.title ?? ''} ${canvas?.id ?? ''}`)) ?? []
  return (
    <div ref={section} className="lui-library" tabIndex={-1}>
      <style>{css}</style>
      {shown.length === 0 ? (
        <Note>{!items ? words.loading : items.length === 0 ? words.empty : words.noMatch}</Note>
      ) : (
        <ul aria-label={words.library}>
          {shown.map(item => (
            <Row
              key={item.key}
              item={item}
              onCopy={async () => onCopied(await call(CopyFromLibrary, { chat, key: item.key }))}
              onRemove={() => remove(item.key)}
            />
          ))}
        </ul>
      )}
    </div>
  )
}
