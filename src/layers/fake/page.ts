// Fakes of the browser half's services. They draw nothing: a test reads what was registered, and renders it itself.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import type { ComponentType } from 'react'
import { FALLBACK_THEMES } from '../../contract/fallbackThemes.ts'
import { createStore, type WritableStore } from '../../utils/store.ts'
import type { Language, ThemeSnapshot } from '../../contract/theme.ts'
import { Conversation, ConversationError } from '../../services/page/Conversation.ts'
import { Listings } from '../../services/page/Listings.ts'
import { Locale } from '../../services/page/Locale.ts'
import { type ReplyProps, type SlotEntry, Slots } from '../../services/page/Slots.ts'
import { Theme } from '../../services/page/Theme.ts'
import { Transport } from '../../services/page/Transport.ts'
import { heldIn } from '../registered.ts'
import { type Profile, provision } from './profiles.ts'

export interface FakePage {
  readonly entries: Set<SlotEntry & { readonly component: unknown }>
  readonly replyDrawers: Set<ComponentType<ReplyProps>>
  readonly sent: { readonly chat: string; readonly text: string }[]
  /** What the page says under a card that is only a listing. */
  note?: string
  readonly theme: WritableStore<ThemeSnapshot>
  readonly language: WritableStore<Language>
  /** The page's services. Its Transport leads to the same fake host's Listener. */
  readonly profile: Profile
}

export function fakePage(): FakePage {
  const slots: Context.Tag.Service<Slots> = {
    add: (entry, component) => heldIn(page.entries, { ...entry, component }),
    drawReplies: component => heldIn(page.replyDrawers, component),
    drawToolCalls: (key, argument, component) => heldIn(page.entries, { name: 'tool.call.toolview', key, argument, component }),
  }
  const page: FakePage = {
    entries: new Set(),
    replyDrawers: new Set(),
    sent: [],
    theme: createStore(FALLBACK_THEMES.light),
    language: createStore<Language>('en'),
    profile: host => [
      provision(Slots, slots),
      provision(Listings, { explain: note => void (page.note = note) }),
      provision(Theme, page.theme),
      provision(Locale, page.language),
      provision(Transport, host.wire),
      provision(Conversation, {
        send: (chat, text) =>
          host.chats.has(chat)
            ? Effect.sync(() => void page.sent.push({ chat, text }))
            : new ConversationError({ code: 'UNKNOWN_CHAT', message: 'That chat is not open in this page.' }),
      }),
    ],
  }
  return page
}
