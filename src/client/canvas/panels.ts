// What the reader has open, chat by chat. It is kept in the browser, so a reload leaves a panel as it was, open or closed.
import { createContext, useContext } from 'react'
import type { Call } from '../../contract/call.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'
import type { Card } from '../../engine/cards/card.ts'
import type { CardHost } from '../../engine/cards/host.ts'
import { recall, remember } from '../../engine/remember.ts'
import type { Lazy } from '../onDemand.tsx'
import { createEdits, type Edits } from './edits.ts'

export interface PanelState {
  /** The canvases that have been opened in this chat. */
  readonly ids: readonly string[]
  /** The one on show. */
  readonly id?: string
  /** The list of all canvases is in front of it. */
  readonly listing?: boolean
  /** Whether our own panel is open. A sidebar knows that by itself. */
  readonly open?: boolean
  /** The last write that has opened the panel, and will not open it again. */
  readonly write?: string
}

type PanelStates = Readonly<Record<string, PanelState>>

export interface Panels {
  readonly call: Call
  readonly cards: Lazy<CardHost>
  readonly theme: Store<ThemeSnapshot>
  readonly states: Store<PanelStates>
  readonly stateOf: (chat: string) => PanelState
  readonly update: (chat: string, change: Partial<PanelState>) => void
  /** Puts a canvas in front, or with no id the list. */
  readonly select: (chat: string, id?: string) => void
  /** Selects, and opens the panel. */
  readonly show: (chat: string, id?: string) => void
  /** The chat on screen, with the button that opens its list. */
  readonly onScreen: WritableStore<{ readonly chat: string; readonly button: HTMLElement } | undefined>
  /** Opens the host's sidebar, while it has one. */
  readonly sidebar: WritableStore<((chat: string) => void) | undefined>
  readonly edits: Edits
}

const MOST_CHATS = 100
const MOST_TABS = 6
const EMPTY: PanelState = { ids: [] }

function withState(states: PanelStates, chat: string, state: PanelState): PanelStates {
  const others = Object.entries(states).filter(([other]) => other !== chat)
  return { ...Object.fromEntries(others.slice(1 - MOST_CHATS)), [chat]: state }
}

export function createPanels(call: Call, cards: Lazy<CardHost>, theme: Panels['theme']): Panels {
  const states = createStore(recall<PanelStates>('canvases', {}))
  const stateOf = (chat: string): PanelState => states.get()[chat] ?? EMPTY

  function update(chat: string, change: Partial<PanelState>): void {
    const changed = { ...stateOf(chat), ...change }
    states.set(withState(states.get(), chat, changed))
    // Another tab may have changed the states of other chats.
    remember('canvases', withState(recall('canvases', {}), chat, changed))
  }

  function select(chat: string, id?: string): void {
    if (id === undefined) return update(chat, { listing: true })
    update(chat, { id, listing: false, ids: [...new Set([...stateOf(chat).ids, id])].slice(-MOST_TABS) })
  }

  const panels: Panels = {
    call,
    cards,
    theme,
    states,
    stateOf,
    update,
    select,
    show(chat, id) {
      select(chat, id)
      update(chat, { open: true })
      panels.sidebar.get()?.(chat)
    },
    onScreen: createStore<ReturnType<Panels['onScreen']['get']>>(undefined),
    sidebar: createStore<ReturnType<Panels['sidebar']['get']>>(undefined),
    edits: createEdits(),
  }
  return panels
}

export const canvasCard = (cards: CardHost, chat: string, id: string): Card =>
  cards.card({ id: `${chat}/canvas/${id}`, chat, canvas: id })

export const PanelsContext = createContext<Panels | undefined>(undefined)
export const usePanels = (): Panels => useContext(PanelsContext)!
