// The host's chats, whether they are open or only on disk.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { classify, type FailureInput, type ServiceFailure } from '../errors.ts'

export interface ModelChoice {
  readonly provider: string
  readonly model: string
}

export interface Chat {
  readonly id: string
  /** The model that the chat last used. A chat that has made no request has none. */
  readonly model?: ModelChoice
  /** The chat that the reader branched it from. A subagent's chat is no branch. */
  readonly branchOf?: string
  /** For a subagent's chat, the chat whose model started it. */
  readonly delegatedBy?: string
  /** Where the model's tools resolve a relative path, on a host that lets it change directory. Only an open chat has it. */
  readonly directory?: string
}

export interface ChatSummary {
  /** `unknown`: the host cannot open it, but may still hold it. Its log may be damaged, or kept where we cannot look. */
  readonly status: 'kept' | 'deleted' | 'unknown'
  readonly title?: string
  /** The chats that were branched from it, and that the host still has. */
  readonly branches: readonly string[]
}

const CODES = ['UNKNOWN_CHAT', 'CHAT_UNREADABLE'] as const
export type ChatErrorCode = (typeof CODES)[number]

/** `UNKNOWN_CHAT` (denied) when there is no such chat, `CHAT_UNREADABLE` when its log cannot be read. */
export class ChatError extends Data.TaggedError('ChatError')<ServiceFailure<ChatErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

export const unknownChat = (id: string): ChatError =>
  new ChatError({ code: 'UNKNOWN_CHAT', denied: true, message: `This host has no chat with the id ${JSON.stringify(id)}.` })

export class Sessions extends Context.Tag('dsh-live-ui/Sessions')<
  Sessions,
  {
    readonly get: (id: string) => Effect.Effect<Chat, ChatError>
    /** What has become of each of these chats. It may read every one's log. */
    readonly survey?: (ids: readonly string[]) => Effect.Effect<ReadonlyMap<string, ChatSummary>, ChatError>
    /** Tells of each branch as it is made or opened, until the Scope closes. */
    readonly onBranch?: (listener: (id: string) => Effect.Effect<void>) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}
