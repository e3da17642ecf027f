// Sessions over the host's live sessions and stored logs.
import * as Effect from 'effect/Effect'
import * as FiberSet from 'effect/FiberSet'
import * as Layer from 'effect/Layer'
import { type Chat, Sessions } from '../../../services/host/Sessions.ts'
import { registered } from '../../registered.ts'
import type { CordisContext } from '../context.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type HostSession, sessionFinder, type WithSessions } from './findSession.ts'

const branchOf = ({ header }: HostSession): string | undefined =>
  header?.origin === 'subagent' ? undefined : header?.parentSession

function chatOf(session: HostSession): Chat {
  const config = session.requestHeader()?.config
  return { id: session.id, model: config && { provider: config.provider, model: config.model }, branchOf: branchOf(session) }
}

export const layer: HostLayer = optional(Sessions, ['sessions'], (ctx: CordisContext<WithSessions>) =>
  Layer.scoped(
    Sessions,
    Effect.map(sessionFinder(ctx), find =>
      traced(Sessions, {
        get: id => Effect.map(find(id), chatOf),
        onBranch: listener =>
          Effect.flatMap(FiberSet.makeRuntime<never>(), fork =>
            registered(() =>
              ctx.on('session/created', (session: HostSession) => void (branchOf(session) && fork(listener(session.id)))),
            ),
          ),
      }),
    ),
  ),
)
