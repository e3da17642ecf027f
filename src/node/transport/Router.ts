// Which handler answers which call of the page.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { CallSpec } from '../../contract/call.ts'
import type { Failure } from '../../contract/errors.ts'

/** The input is already decoded. The handler is interrupted, and its Scope closed, when the page cancels or goes away. */
export type Handler<Input, Output, Piece> = (
  input: Input,
  emit: (piece: Piece) => void,
) => Effect.Effect<Output, Failure, Scope.Scope>

export class Router extends Context.Tag('dsh-live-ui/Router')<
  Router,
  {
    /** Answers the call until the Scope closes. A call that nothing serves fails as `UNAVAILABLE`. */
    readonly serve: <Input, Output, Piece>(
      spec: CallSpec<Input, Output, Piece>,
      handler: Handler<NoInfer<Input>, NoInfer<Output>, NoInfer<Piece>>,
    ) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}
