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
import { surveyChats } from './surveyChats.ts'

const branchOf = ({ header }: HostSession): string | undefined =>
  header?.origin === 'subagent' ? undefined : header?.parentSession

function chatOf(ctx: CordisContext<WithSessions>, session: HostSession): Chat {
  const { id, header } = session
  const config = session.requestHeader()?.config
  const directories = ctx.get('workingDirectory') as { get(session: HostSession): string } | undefined
  return {
    id,
    model: config && { provider: config.provider, model: config.model },
    branchOf: branchOf(session),
    delegatedBy: header?.origin === 'subagent' ? header.parentSession : undefined,
    directory: ctx.sessions.get(id) === session ? directories?.get(session) : undefined,
  }
}

export const layer: HostLayer = optional(Sessions, ['sessions'], (ctx: CordisContext<WithSessions>) =>
  Layer.scoped(
    Sessions,
    Effect.map(sessionFinder(ctx), find =>
      traced(Sessions, {
        get: id => Effect.map(find(id), session => chatOf(ctx, session)),
        survey: ids => surveyChats(ctx, ids),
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
