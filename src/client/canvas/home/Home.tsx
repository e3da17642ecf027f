// The home of a workspace's canvases: a search field over their list, with Import and the personal library.
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { ListCanvases } from '../../../contract/calls/home.ts'
import { ImportButton, LibrarySection } from '../../sharing/inHome.tsx'
import { useWords as useSharingWords } from '../../sharing/words.ts'
import { Button } from '../../ui/controls.tsx'
import { usePanels } from '../panels.ts'
import type { HomeProps } from './props.ts'
import { useActions } from './useActions.tsx'
import { useList } from './useList.ts'
import { useWords } from './words.ts'
import { Workspace } from './Workspace.tsx'

const rowsIn = (element: HTMLElement): HTMLElement[] => [...element.querySelectorAll<HTMLElement>('.lui-home-open')]

/** The first click changes what is under the pointer. The second could delete another row, or agree to an import unread. */
function dropDoubleClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return
  event.preventDefault()
  event.stopPropagation()
}

export function Home({ chat, open }: Pick<HomeProps, 'chat' | 'open'>): ReactNode {
  const words = useWords()
  const { library } = useSharingWords()
  const { call } = usePanels()
  const root = useRef<HTMLDivElement>(null)
  const search = useRef<HTMLInputElement>(null)
  const shown = useRef<HTMLDivElement>(null)
  const [query, setQuery] = useState('')
  const [inLibrary, setInLibrary] = useState(false)
  const [content, setContent] = useState<ReactNode>()
  const listing = useList(chat, query)

  function show(next: ReactNode): void {
    // The focus would fall out of the panel with the button that has it.
    if (!next && shown.current?.contains(document.activeElement)) root.current?.focus()
    setContent(next)
  }
  const home: HomeProps = { chat, open, refresh: listing.refresh, show }

  // The row that is to get the focus. It waits for a list that was asked for after the action, as an older one lacks the row.
  const wantedRow = useRef<{ readonly id: string; readonly since: number }>(undefined)
  const actions = useActions(home, id => (wantedRow.current = { id, since: performance.now() }))
  useEffect(() => {
    const wanted = wantedRow.current
    if (!wanted || listing.askedAt < wanted.since) return
    const row = rowsIn(root.current!).find(({ dataset }) => dataset.id === wanted.id)
    if (row ?? document.activeElement === document.body) (row ?? root.current!).focus()
    wantedRow.current = undefined
  }, [listing.askedAt])

  /** The list on screen may still be that of the last key but one, so this asks for itself. */
  async function openFirstMatch(): Promise<void> {
    const [first] = (await call(ListCanvases, { chat, query, limit: 1 })).canvases
    if (first) open(first.id)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target } = event
    if (event.nativeEvent.isComposing || event.altKey || event.ctrlKey || event.metaKey) return
    const rows = rowsIn(root.current!)
    const at = rows.indexOf(target as HTMLElement)
    const inSearch = target === search.current
    if (inSearch && key === 'Enter' && !inLibrary) return void openFirstMatch().catch(listing.refresh)
    const moves: Record<string, HTMLElement | null | undefined> =
      at >= 0
        ? { ArrowDown: rows[at + 1], ArrowUp: rows[at - 1] ?? search.current, Home: rows[0], End: rows.at(-1) }
        : { ArrowDown: inSearch || target === root.current ? rows[0] : undefined }
    if (!moves[key]) return
    event.preventDefault()
    moves[key].focus()
  }

  return (
    <div ref={root} className="lui-home" tabIndex={-1} onKeyDown={onKeyDown} onClickCapture={dropDoubleClick}>
      <div className="lui-home-head">
        <div className="lui-row">
          <input
            ref={search}
            type="search"
            className="lui-home-field lui-grow"
            aria-label={words.search}
            placeholder={words.search}
            value={query}
            onChange={event => setQuery(event.target.value)}
          />
          <ImportButton {...home} />
        </div>
        <div className="lui-row lui-home-sections">
          <Button aria-pressed={!inLibrary} onClick={() => setInLibrary(false)}>
            {words.workspace}
          </Button>
          <Button aria-pressed={inLibrary} onClick={() => setInLibrary(true)}>
            {library}
          </Button>
        </div>
      </div>
      <div ref={shown} className="lui-home-shown">
        {content}
      </div>
      <div className="lui-home-body">
        {inLibrary ? (
          <LibrarySection {...home} query={query} />
        ) : (
          <Workspace home={home} listing={listing} actions={actions} isSearching={query.trim() !== ''} />
        )}
      </div>
    </div>
  )
}
