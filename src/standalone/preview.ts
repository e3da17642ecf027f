// The script of the preview server's page. It offers the production card host to whatever drives that page.
import { createStore } from '../utils/store.ts'
import type { Language } from '../contract/theme.ts'
import type { Card } from '../engine/cards/card.ts'
import { createCardHost } from '../engine/cards/host.ts'
import { pictureOf } from '../engine/inspection/picture.ts'
import { pageTheme, showCard } from './page.ts'
import { CHAT, server } from './served.ts'

export interface PreviewPage {
  /** The card with that id, shown at the end of the page if it is not there yet. */
  readonly card: (id?: string, canvas?: string) => Card
  /** Takes it out of the page. `leave` parks its frame, and `remove` ends it. */
  readonly leave: (id?: string) => void
  readonly remove: (id?: string) => void
  readonly pictureOf: typeof pictureOf
  /** There is no chat, so what cards send stays here. */
  readonly messages: readonly string[]
}

declare global {
  var liveUi: PreviewPage
}

const messages: string[] = []
const shown = new Map<string, () => void>()
const host = createCardHost(
  {
    call: server,
    outbox: true,
    theme: pageTheme(),
    language: createStore<Language>('en'),
    sendMessage: async (_, text) => void messages.push(text),
  },
  new AbortController().signal,
)

globalThis.liveUi = {
  messages,
  pictureOf,
  card(id = 'card', canvas) {
    const card = host.card({ id, chat: CHAT, canvas })
    if (!shown.has(id)) shown.set(id, showCard(card, document.querySelector('main')!))
    return card
  },
  leave(id = 'card') {
    shown.get(id)?.()
    shown.delete(id)
  },
  remove(id = 'card') {
    liveUi.leave(id)
    host.card({ id, chat: CHAT }).close()
  },
}
