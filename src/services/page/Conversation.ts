// Speaking for the reader in a chat that the page shows.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'

export class ConversationError extends Data.TaggedError('ConversationError')<{
  readonly code: 'UNKNOWN_CHAT' | 'MESSAGE_REFUSED'
  readonly message: string
}> {
  readonly denied = false
}

/** The message shows as the reader's own, and waits for a running turn to end. */
export class Conversation extends Context.Tag('dsh-live-ui/Conversation')<
  Conversation,
  { readonly send: (chat: string, text: string) => Effect.Effect<void, ConversationError> }
>() {}
