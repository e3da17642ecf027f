// The menu items Add to library and Share, for a card or for a row of the canvases' home.
import type { ReactNode } from 'react'
import type { Call } from '../../contract/call.ts'
import { AddToLibrary, type Subject } from '../../contract/calls/sharing.ts'
import { asFailure } from '../../contract/errors.ts'
import { createStore, type WritableStore } from '../../utils/store.ts'
import { onDemand } from '../onDemand.tsx'
import { IconButton, ICONS, reveal } from '../ui/controls.tsx'
import { Action } from '../ui/Menu.tsx'
import { defineWords } from '../ui/words.ts'

const LIBRARY = 'M4 2.5h8a.5.5 0 0 1 .5.5v10.5L8 10.5l-4.5 3V3a.5.5 0 0 1 .5-.5'
const SHARE = 'M8 10V2M5 4.8 8 2l3 2.8M2.5 9v3a1.5 1.5 0 0 0 1.5 1.5h8a1.5 1.5 0 0 0 1.5-1.5V9'

const useWords = defineWords({
  en: {
    add: 'Add to library',
    share: 'Share',
    added: 'Added to your library. Find it under Canvases, in any workspace.',
    known: 'Your library has this already.',
    failed: 'Not added to the library.',
    dismiss: 'Dismiss',
  },
  zh: {
    add: '加入我的库',
    share: '分享',
    added: '已加入我的库，可在任何工作区的画布列表中找到。',
    known: '我的库中已经有它了。',
    failed: '未能加入我的库。',
    dismiss: '关闭',
  },
})

const SharePanel = onDemand(async () => (await import('./SharePanel.tsx')).SharePanel)

/** How many items this page has added to the library. A list that is open follows it. */
export const additions: WritableStore<number> = createStore(0)

export interface SharingProps {
  readonly call: Call
  readonly chat: string
  /** Asked at the moment that the reader acts. */
  readonly subject: () => Subject
  /** Names the subject, where its place does not. */
  readonly title?: string
}

interface Props extends SharingProps {
  /** Draws a form or a result near the menu. Undefined removes it. */
  readonly show: (content: ReactNode) => void
  readonly disabled?: boolean
}

export function SharingActions({ show, disabled, ...sharing }: Props): ReactNode {
  const words = useWords()
  const close = (): void => show(undefined)
  const say = (role: 'status' | 'alert', text: string): void =>
    show(
      <div ref={reveal} className="lui-row lui-quiet lui-revealed" role={role}>
        <span className="lui-grow">{text}</span>
        <IconButton label={words.dismiss} path={ICONS.close} onClick={close} />
      </div>,
    )

  async function add(): Promise<void> {
    try {
      const isNew = await sharing.call(AddToLibrary, { chat: sharing.chat, subject: sharing.subject() })
      additions.set(additions.get() + 1)
      say('status', isNew ? words.added : words.known)
    } catch (error) {
      say('alert', `${words.failed} ${asFailure(error).message}`)
    }
  }

  // The key gives each opening a fresh form, so a tick for one canvas's values never carries over to another.
  const share = (): void => show(<SharePanel key={Math.random()} {...sharing} onClose={close} />)

  return (
    <>
      <Action label={words.add} path={LIBRARY} disabled={disabled} onClick={add} />
      <Action label={words.share} path={SHARE} disabled={disabled} onClick={share} />
    </>
  )
}
