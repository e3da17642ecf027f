// What the reader can do to a canvas from the list. Each action says how it went, and leaves the focus on the row concerned.
import type { ReactNode } from 'react'
import * as Calls from '../../../contract/calls/home.ts'
import { useCardHost } from '../../cardHost.tsx'
import { Button, IconButton, ICONS } from '../../ui/controls.tsx'
import { canvasCard, usePanels } from '../panels.ts'
import type { HomeProps } from './props.ts'
import { closeTab, followRename } from './openNames.ts'
import { useExplain, useWords } from './words.ts'

export interface Actions {
  readonly pin: (id: string, pinned: boolean) => void
  /** Rejects, so that the form can show why. */
  readonly rename: (id: string, to: string) => Promise<void>
  readonly duplicate: (id: string) => void
  readonly remove: (id: string) => void
  readonly restore: (deleted: Calls.DeletedCanvas) => void
  /** Asks first. */
  readonly purge: (deleted: Calls.DeletedCanvas) => void
}

/** `focusRow` moves the focus to that canvas's row, once the list has it. */
export function useActions({ chat, refresh, show }: HomeProps, focusRow: (id: string) => void): Actions {
  const words = useWords()
  const explain = useExplain()
  const panels = usePanels()
  const cards = useCardHost()
  const { call } = panels

  function tell(text: string, buttons?: ReactNode, tone?: 'error'): void {
    show(
      <div key={text} className="lui-panel lui-home-notice" data-tone={tone} role={tone ? 'alert' : 'status'}>
        <span>{text}</span>
        {buttons}
        <IconButton label={words.dismiss} path={ICONS.close} onClick={() => show(undefined)} />
      </div>,
    )
  }

  const attempt = (work: Promise<unknown>): void =>
    void work.catch((error: unknown) => tell(explain(error), undefined, 'error')).finally(refresh)

  /** A canvas that went on running would store its values under a name that it no longer has. */
  function whileStopped<A>(id: string, work: () => Promise<A>): Promise<A> {
    const card = canvasCard(cards, chat, id)
    card.close()
    return work().catch((error: unknown) => {
      card.retry()
      throw error
    })
  }

  function restore({ token, id }: Calls.DeletedCanvas): void {
    show(undefined)
    attempt(
      call(Calls.UndeleteCanvas, { chat, token }).then(restored => {
        if (restored !== id) tell(words.restoredAs(restored))
        focusRow(restored)
      }),
    )
  }

  async function remove(id: string): Promise<void> {
    const deleted = await whileStopped(id, () => call(Calls.DeleteCanvas, { chat, id }))
    closeTab(panels, chat, id)
    canvasCard(cards, chat, id).forget()
    tell(
      words.wasDeleted(id),
      <Button autoFocus onClick={() => restore(deleted)}>
        {words.undo}
      </Button>,
    )
  }

  function purge({ token, id }: Calls.DeletedCanvas): void {
    function confirm(): void {
      show(undefined)
      attempt(call(Calls.PurgeCanvas, { chat, token }))
    }
    show(
      <div key={token} className="lui-panel" data-tone="ask" role="alertdialog" aria-label={words.purge}>
        {words.confirmPurge(id)}
        <div className="lui-row">
          <Button primary onClick={confirm}>
            {words.purge}
          </Button>
          <Button autoFocus onClick={() => show(undefined)}>
            {words.cancel}
          </Button>
        </div>
      </div>,
    )
  }

  return {
    pin: (id, pinned) => attempt(call(Calls.PinCanvas, { chat, id, pinned })),
    async rename(id, to) {
      await whileStopped(id, () => call(Calls.RenameCanvas, { chat, id, to }))
      followRename(panels, cards, chat, id, to)
      focusRow(to)
      refresh()
    },
    duplicate: id => attempt(call(Calls.DuplicateCanvas, { chat, id }).then(focusRow)),
    remove: id => attempt(remove(id)),
    restore,
    purge,
  }
}
