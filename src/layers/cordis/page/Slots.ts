// Slots, from the page's `slots` service. Replies are drawn by wrapping the host's row in place, which sees every form of fence.
// Where a host has a fence slot, that takes the fences of any row that the wrapper did not reach.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import type { ComponentType } from 'react'
import { createStore } from '../../../utils/store.ts'
import { type ReplyProps, type SlotEntry, Slots } from '../../../services/page/Slots.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'
import { FENCE_ENTRY, fenceLayer } from './fenceLayer.tsx'
import { type RowProps, wrapRow } from './replyRow.tsx'
import { toolViews } from './toolView.tsx'

const ROWS = 'conversation.chat.node'
const TOOL_VIEW = 'tool.call.toolview'
const DOCK = 'conversation.input.dock'
const REPLY_ROW = 'assistant-step'

interface Entry {
  readonly options: { readonly key?: string }
  component: ComponentType<RowProps>
}

export interface HostSlots {
  /** Runs `callback` while the slot is declared. */
  inject(name: string, callback: () => () => void): () => unknown
  register(entry: SlotEntry, component: unknown): () => void
  entries(name: string): readonly Entry[]
  subscribe(name: string, listener: () => void): () => void
}

function wrapRows(slots: HostSlots, component: ComponentType<ReplyProps>): () => void {
  const drawer = createStore<ComponentType<ReplyProps> | undefined>(component)
  const wrapped = new Map<Entry, { readonly host: Entry['component']; readonly wrapper: Entry['component'] }>()

  // The entry may come later, or be replaced.
  function wrapNew(): void {
    const fresh = slots.entries(ROWS).filter(entry => entry.options.key === REPLY_ROW && !wrapped.has(entry))
    for (const entry of fresh) {
      const wrapper = wrapRow(entry.component, drawer)
      wrapped.set(entry, { host: entry.component, wrapper })
      // A host may freeze its entries, and then the fence slot takes over.
      Reflect.set(entry, 'component', wrapper)
    }
    // Rows on screen read their entry again only after a change to the slot.
    if (fresh.length > 0) slots.register({ name: ROWS, key: 'live-ui-refresh' }, () => null)()
  }
  const unsubscribe = slots.subscribe(ROWS, wrapNew)
  wrapNew()

  return () => {
    unsubscribe()
    drawer.set(undefined)
    for (const [entry, { host, wrapper }] of wrapped) if (entry.component === wrapper) entry.component = host
  }
}

const whileDeclared = (slots: HostSlots, name: string, callback: () => () => void): Effect.Effect<void, never, Scope.Scope> =>
  Effect.asVoid(
    Effect.acquireRelease(
      Effect.sync(() => slots.inject(name, callback)),
      dispose => Effect.sync(dispose),
    ),
  )

export const layer: HostLayer = optional(Slots, ['slots'], ({ slots }: CordisContext<{ readonly slots: HostSlots }>) =>
  Layer.succeed(Slots, {
    add: (entry, component) => whileDeclared(slots, entry.name, () => slots.register(entry, component)),
    drawReplies: component =>
      Effect.zipRight(
        whileDeclared(slots, FENCE_ENTRY.name, () => slots.register(FENCE_ENTRY, fenceLayer(component))),
        whileDeclared(slots, ROWS, () => wrapRows(slots, component)),
      ),
    drawToolCalls(tool, argument, component) {
      const { Row, Draft } = toolViews(tool, argument, component)
      return Effect.zipRight(
        whileDeclared(slots, TOOL_VIEW, () => slots.register({ name: TOOL_VIEW, key: tool }, Row)),
        whileDeclared(slots, DOCK, () => slots.register({ name: DOCK, id: `live-ui-${tool}`, order: 0 }, Draft)),
      )
    },
  }),
)
