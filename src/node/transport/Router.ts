// Which handler answers which call of the page.
import * as Cause from 'effect/Cause'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import * as Exit from 'effect/Exit'
import * as FiberId from 'effect/FiberId'
import * as FiberSet from 'effect/FiberSet'
import * as Layer from 'effect/Layer'
import * as Option from 'effect/Option'
import * as Schema from 'effect/Schema'
import type * as Scope from 'effect/Scope'
import { type CallSpec, DISCONNECTED, UNAVAILABLE } from '../../contract/call.ts'
import { type CallEvent, type NodeReply, PageRequest } from '../../contract/envelope.ts'
import { asFailure, failed, type Failure } from '../../contract/errors.ts'
import { derived, type Feature } from '../../services/Graph.ts'
import { Listener } from '../../services/host/Listener.ts'
import { problemOf } from './problem.ts'
import { type Begin, createSwitchboard } from './switchboard.ts'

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

const decode = <A>(schema: Schema.Schema<A>, value: unknown): Either.Either<A, string> =>
  Either.mapLeft(Schema.decodeUnknownEither(schema)(value), problemOf)

function failureOf(name: string, cause: Cause.Cause<Failure>): Failure {
  if (Cause.isInterruptedOnly(cause)) return failed(DISCONNECTED, `The host stopped serving ${name}.`)
  return Option.getOrElse(Cause.failureOption(cause), () => failed('INTERNAL', `${name} broke: ${String(Cause.squash(cause))}`))
}

const failureEvent = (id: number, failure: Failure): CallEvent => ({ kind: 'failure', id, ...asFailure(failure) })

const make: Effect.Effect<Context.Tag.Service<Router>, never, Listener | Scope.Scope> = Effect.gen(function* () {
  const listener = yield* Listener
  const routes = new Map<string, Begin>()

  const switchboard = createSwitchboard((start, report) => {
    const route = routes.get(start.name)
    if (route) return route(start, report)
    report(failureEvent(start.id, failed(UNAVAILABLE, `This host does not offer ${start.name}.`)))
    return () => {}
  })
  yield* Effect.addFinalizer(() => Effect.sync(switchboard.close))
  yield* listener.listen(body =>
    Either.match(decode(PageRequest, body), {
      onLeft: message => Effect.succeed<NodeReply>({ kind: 'refused', message }),
      onRight: request => Effect.promise(signal => switchboard.answer(request, signal)),
    }),
  )

  return {
    serve: (spec, handler) =>
      Effect.gen(function* () {
        if (routes.has(spec.name)) return yield* Effect.dieMessage(`${spec.name} is already served.`)
        const fork = yield* FiberSet.makeRuntime<never>()
        const route: Begin = ({ id, input }, report) => {
          const fiber = Effect.suspend(() => decode(spec.input, input)).pipe(
            Effect.mapError(problem => failed('INVALID_ARGUMENT', `${spec.name} was given bad input. ${problem}`)),
            Effect.flatMap(decoded => handler(decoded, value => report({ kind: 'piece', id, value }))),
            Effect.scoped,
            Effect.withSpan(spec.name, { captureStackTrace: false }),
            Effect.map(value => report({ kind: 'output', id, value })),
            Effect.tapDefect(cause => Effect.logWarning(`dsh-live-ui: ${spec.name} broke`, cause)),
            Effect.interruptible,
            fork,
          )
          fiber.addObserver(exit => Exit.isFailure(exit) && report(failureEvent(id, failureOf(spec.name, exit.cause))))
          return () => fiber.unsafeInterruptAsFork(FiberId.none)
        }
        yield* Effect.acquireRelease(
          Effect.sync(() => routes.set(spec.name, route)),
          () => Effect.sync(() => routes.delete(spec.name)),
        )
      }),
  }
})

const layer: Layer.Layer<Router, never, Listener> = Layer.scoped(Router, make)

export const feature: Feature = derived(Router, [Listener], layer)
