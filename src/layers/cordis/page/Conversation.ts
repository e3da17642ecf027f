// Conversation, from the page's `sessions` service.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { Conversation, ConversationError } from '../../../services/page/Conversation.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'

interface Session {
  /** A refusal is a result, not a throw. */
  prompt(
    parts: readonly { type: 'text'; text: string }[],
    mode: 'queue',
  ): Promise<{ ok: boolean; error?: { message: string } } | void>
}

interface Host {
  readonly sessions: { binding(id: string): { readonly session: Session } | undefined }
}

const refused = (message: string): ConversationError => new ConversationError({ code: 'MESSAGE_REFUSED', message })

export const layer: HostLayer = optional(Conversation, ['sessions'], ({ sessions }: CordisContext<Host>) =>
  Layer.succeed(Conversation, {
    send: (chat, text) =>
      Effect.gen(function* () {
        const session = sessions.binding(chat)?.session
        if (!session)
          return yield* new ConversationError({ code: 'UNKNOWN_CHAT', message: 'That chat is not open in this page.' })
        const result = yield* Effect.tryPromise({
          try: () => session.prompt([{ type: 'text', text }], 'queue'),
          catch: error => refused(String(error)),
        })
        if (result?.ok === false) return yield* refused(result.error?.message ?? 'The host refused the message.')
      }),
  }),
)
