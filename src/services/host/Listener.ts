// The node half's end of Transport: requests of the page that have passed the host's fence.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

/** Takes parsed JSON that nothing has checked yet, and gives JSON. It is interrupted when the page drops the request. */
export type Answer = (request: unknown) => Effect.Effect<unknown>

/** There is one listener at a time, until its Scope closes. */
export class Listener extends Context.Tag('dsh-live-ui/Listener')<
  Listener,
  { readonly listen: (answer: Answer) => Effect.Effect<void, never, Scope.Scope> }
>() {}
