// SandboxPolicy over the host's, which would give its default to a call with no session.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { type Policy, SandboxPolicy } from '../../../services/host/SandboxPolicy.ts'
import type { CordisContext } from '../context.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type HostSession, sessionFinder, type WithSessions } from './findSession.ts'

interface Injected extends WithSessions {
  readonly sandboxPolicy: { resolve(request: { session: HostSession }): Policy }
}

export const layer: HostLayer = optional(SandboxPolicy, ['sessions', 'sandboxPolicy'], (ctx: CordisContext<Injected>) =>
  Layer.scoped(
    SandboxPolicy,
    Effect.map(sessionFinder(ctx), find =>
      traced(SandboxPolicy, {
        resolve: chat => Effect.map(find(chat), session => ctx.sandboxPolicy.resolve({ session })),
      }),
    ),
  ),
)
