// Finds the host's session for a chat. After a restart most chats are only on disk: they are read, and not resumed.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { ChatError, type ModelChoice, unknownChat } from '../../../services/host/Sessions.ts'
import { registered } from '../../registered.ts'
import type { CordisContext } from '../context.ts'
import { hostCall } from './hostCall.ts'

export interface HostSession {
  readonly id: string
  readonly header?: { readonly parentSession?: string; readonly origin?: string }
  requestHeader(): { readonly config: ModelChoice } | undefined
}

export interface WithSessions {
  readonly sessions: {
    get(id: string): HostSession | undefined
    /** Builds a session that the host does not hold, and that writes nothing. */
    prepare(id: string, options: { seed: unknown[]; meta: unknown; inheritedEventCount?: number }): HostSession
  }
}

interface SessionQuery {
  readSession(id: string): Promise<{ session: unknown; events: unknown[]; inheritedEventCount?: number }>
}

/** Reading a log is slow, and a card's calls come in bursts. Another process may write to it, so a copy is not kept long. */
const KEEP_MS = 5000

export const sessionFinder = (
  ctx: CordisContext<WithSessions>,
): Effect.Effect<(id: string) => Effect.Effect<HostSession, ChatError>, never, Scope.Scope> =>
  Effect.gen(function* () {
    const { sessions } = ctx
    const stored = new Map<string, Promise<HostSession>>()
    yield* registered(() => ctx.on('session/disposed', (session: HostSession) => void stored.delete(session.id)))

    async function read(query: SessionQuery, id: string): Promise<HostSession> {
      const { session, events, inheritedEventCount } = await query.readSession(id)
      return sessions.get(id) ?? sessions.prepare(id, { seed: events, meta: session, inheritedEventCount })
    }

    function readOnce(query: SessionQuery, id: string): Promise<HostSession> {
      const known = stored.get(id)
      if (known) return known
      const reading = read(query, id)
      const forget = (): boolean => stored.delete(id)
      stored.set(id, reading)
      reading.then(() => setTimeout(forget, KEEP_MS).unref(), forget)
      return reading
    }

    return (id: string) =>
      Effect.suspend(() => {
        const live = sessions.get(id)
        if (live) return Effect.succeed(live)
        const query = ctx.get('sessionQuery') as SessionQuery | undefined
        if (!query) return Effect.fail(unknownChat(id))
        return hostCall(
          () => readOnce(query, id),
          ({ code, message, cause }) =>
            code === 'SESSION_QUERY_SESSION_NOT_FOUND'
              ? unknownChat(id)
              : new ChatError({ code: 'CHAT_UNREADABLE', message, cause, denied: false }),
        )
      })
  })
