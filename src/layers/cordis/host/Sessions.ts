// Sessions over the host's live sessions and stored logs.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { type Chat, Sessions } from '../../../services/host/Sessions.ts'
import type { CordisContext } from '../context.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type HostSession, sessionFinder, type WithSessions } from './findSession.ts'

function chatOf(session: HostSession): Chat {
  const config = session.requestHeader()?.config
  return { id: session.id, model: config && { provider: config.provider, model: config.model } }
}

export const layer: HostLayer = optional(Sessions, ['sessions'], (ctx: CordisContext<WithSessions>) =>
  Layer.scoped(
    Sessions,
    Effect.map(sessionFinder(ctx), find => traced(Sessions, { get: id => Effect.map(find(id), chatOf) })),
  ),
)
