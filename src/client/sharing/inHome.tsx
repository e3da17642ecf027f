// What sharing adds to the canvases' home: Import, two items in each row's menu, and the library.
import type { ReactNode } from 'react'
import type { HomeProps } from '../canvas/home/props.ts'
import { usePanels } from '../canvas/panels.ts'
import { Button } from '../ui/controls.tsx'
import { ImportPanel } from './ImportPanel.tsx'
import { Library } from './Library.tsx'
import { SharingActions } from './SharingActions.tsx'
import { useWords } from './words.ts'

function showNew({ show, refresh, open }: HomeProps, id: string): void {
  show(undefined)
  refresh()
  open(id)
}

export function ImportButton(home: HomeProps): ReactNode {
  const { call } = usePanels()
  const { chat, show } = home
  const panel = <ImportPanel call={call} chat={chat} onImported={id => showNew(home, id)} onClose={() => show(undefined)} />
  return <Button onClick={() => show(panel)}>{useWords().import}</Button>
}

export function RowSharing({ chat, id, title, show }: HomeProps & { readonly id: string; readonly title: string }): ReactNode {
  return <SharingActions call={usePanels().call} chat={chat} subject={() => ({ canvas: id })} title={title} show={show} />
}

export function LibrarySection({ query, ...home }: HomeProps & { readonly query: string }): ReactNode {
  return <Library call={usePanels().call} chat={home.chat} query={query} onCopied={id => showNew(home, id)} />
}
