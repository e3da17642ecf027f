// The page's way to the node half: one JSON request, one JSON reply.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type { CallError } from '../../contract/errors.ts'

/** A request that does not get through fails as `DISCONNECTED`. Interrupting it aborts the request. */
export class Transport extends Context.Tag('dsh-live-ui/Transport')<
  Transport,
  { readonly send: (request: unknown) => Effect.Effect<unknown, CallError> }
>() {}
