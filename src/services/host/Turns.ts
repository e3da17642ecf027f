// How the node half follows a chat's turns, and speaks to its model in the plugin's own name.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

/** The page shows a notice as the plugin's, but the model gets a bare message: `text` must say that it is automatic. */
export interface Notice {
  /** One line for the reader. Hosts keep 120 characters. */
  readonly summary: string
  readonly text: string
  /** PNGs. Only a notice that goes with a message of the reader carries them, and only to a model that takes images. */
  readonly pictures?: readonly Uint8Array[]
  /** Kept in the chat's log and never shown, so that the sender can know the notice again in `history`. */
  readonly tag?: string
}

export interface Reply {
  readonly step: number
  /** The answer's text blocks, without reasoning. */
  readonly texts: readonly string[]
  /** It was stopped, or cut off at the token limit. */
  readonly unfinished: boolean
}

export interface Turn {
  readonly turn: number
  /** The reader said something in this turn. */
  readonly byReader: boolean
  /** The tags of the notices that reached the model in this turn. */
  readonly tags: readonly string[]
  readonly replies: readonly Reply[]
  readonly state: 'running' | 'completed' | 'cut-off' | 'stopped' | 'failed'
}

export interface History {
  /** Oldest first. */
  readonly turns: readonly Turn[]
  /** A message waits to start the next turn. */
  readonly queued: boolean
  /** A subagent's chat, whose replies go to another model. */
  readonly delegated: boolean
}

export interface ToolResult {
  readonly chat: string
  readonly name: string
  readonly arguments: unknown
  /** The tool's structured result, if it has one. */
  readonly value: unknown
  readonly failed: boolean
}

export class ChatClosed extends Data.TaggedError('ChatClosed')<{ readonly chat: string }> {
  readonly code = 'CHAT_CLOSED'
  readonly denied = false
  override get message(): string {
    return `The chat ${this.chat} is not open in this host.`
  }
}

type Listen<Event, Answer> = (listener: (event: Event) => Effect.Effect<Answer>) => Effect.Effect<void, never, Scope.Scope>

/** Listeners last until their Scope closes. The host waits for them, and one that dies is logged and costs the chat nothing. */
export class Turns extends Context.Tag('dsh-live-ui/Turns')<
  Turns,
  {
    readonly history: (chat: string) => Effect.Effect<History, ChatClosed>
    /** The chat's turns, oldest first, even if the chat is only on disk. Compaction takes nothing away from them. */
    readonly logged: (chat: string) => Effect.Effect<readonly Turn[], ChatClosed>
    /** A message, of the model or to it, is now in the chat's log. The host does not wait for this listener. */
    readonly onMessageLogged: Listen<{ readonly chat: string }, void>
    /** The notice goes with the chat's next request, and starts none. */
    readonly inject: (chat: string, notice: Notice) => Effect.Effect<void, ChatClosed>
    /** The notice starts a turn, after the one that is running. It is withdrawn if the reader stops that one first. */
    readonly followUp: (chat: string, notice: Notice) => Effect.Effect<void, ChatClosed>
    /** A message of the reader is about to reach the model. A notice that the listener answers with goes in the same request. */
    readonly onReaderMessage: Listen<{ readonly chat: string; readonly text: string }, Notice | undefined>
    /**
     * A turn is over. Unless it was stopped or failed, the host has not gone idle yet, so a follow-up runs even in a headless
     * host. A turn that another plugin prolongs ends more than once.
     */
    readonly onTurnEnd: Listen<{ readonly chat: string; readonly turn: Turn }, void>
    /** A tool has run. A notice that the listener answers with is added to its result, or beside it in code mode. */
    readonly onToolResult: Listen<ToolResult, Notice | undefined>
  }
>() {}
