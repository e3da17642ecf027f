// The places in the host's page where a plugin may draw.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { ComponentType, ReactNode } from 'react'
import type { Phase } from '../../contract/source.ts'

/** A part of a reply. `other` is the host's own (reasoning, an image, a tool call), and only it can draw that. */
export type Block = { readonly kind: 'text'; readonly text: string } | { readonly kind: 'other'; readonly block: unknown }

/** One message of the model. */
export interface Reply {
  readonly chat: string
  readonly turn: number
  readonly step: number
  readonly phase: Phase
  /** When the model finished it, by the host's clock, if the host says. */
  readonly finishedAt?: number
  /** Its turn is still going on. */
  readonly turnIsOpen?: boolean
  readonly blocks: readonly Block[]
  /** Set when `blocks` are only a part of the message: the number of cards that come before them. */
  readonly cardsBefore?: number
  /** Set when the host would fold this reply away. `key` changes each time that it would. */
  readonly fold?: { readonly key: number; readonly open: () => void }
}

export interface ReplyProps {
  readonly reply: Reply
  /** The host's own drawing of the whole reply. */
  readonly children: ReactNode
  /** The host's drawing of some blocks. Only the `last` run shows that the reply is streaming or was stopped. */
  readonly Run: ComponentType<{ readonly blocks: readonly Block[]; readonly last: boolean }>
}

/** One call of a tool, from its first token to its result. */
export interface ToolCallProps {
  readonly chat: string
  /** The call's id. */
  readonly call: string
  /** As much of the chosen argument as the model has written. */
  readonly text: string
  readonly isWriting: boolean
  readonly result?: { readonly text: string; readonly failed: boolean }
  /** It is drawn over the composer, because this host has no row for a call that is still being written. */
  readonly isDocked?: boolean
  /** Keeps an element in sight on a host that folds tool calls away. Returns the way to stop. */
  readonly keepUnfolded?: (element: HTMLElement) => () => void
}

export interface SlotEntry {
  /** The slot. An entry waits for a slot that the host has not declared. */
  readonly name: string
  readonly [option: string]: unknown
}

export class Slots extends Context.Tag('dsh-live-ui/Slots')<
  Slots,
  {
    readonly add: <Props>(entry: SlotEntry, component: ComponentType<Props>) => Effect.Effect<void, never, Scope.Scope>
    /** Draws every reply, those on screen included. If the component throws, that reply falls back to the host's drawing. */
    readonly drawReplies: (component: ComponentType<ReplyProps>) => Effect.Effect<void, never, Scope.Scope>
    /** Draws the calls of one tool. `argument` names the string that the component is given as it streams. */
    readonly drawToolCalls: (
      tool: string,
      argument: string,
      component: ComponentType<ToolCallProps>,
    ) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}
