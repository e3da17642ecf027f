// Gives page code its way to call the node half.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import * as Layer from 'effect/Layer'
import * as Runtime from 'effect/Runtime'
import type { Call } from '../contract/call.ts'
import { derived, type Feature } from '../services/Graph.ts'
import { Transport } from '../services/page/Transport.ts'
import { connect, type Send } from '../engine/transport/connection.ts'
import { countTabs } from '../engine/transport/tabs.ts'

/** When it is withdrawn, its open calls end on the node half, and fail here as `DISCONNECTED`. */
export class Caller extends Context.Tag('dsh-live-ui/Caller')<Caller, { readonly call: Call }>() {}

export const layer: Layer.Layer<Caller, never, Transport> = Layer.scoped(
  Caller,
  Effect.gen(function* () {
    const transport = yield* Transport
    const run = Runtime.runPromise(yield* Effect.runtime())
    const send: Send = async (request, signal) =>
      Either.getOrThrowWith(await run(Effect.interruptible(Effect.either(transport.send(request))), { signal }), error => error)
    const stop = new AbortController()
    yield* Effect.addFinalizer(() => Effect.sync(() => stop.abort()))
    return yield* Effect.acquireRelease(
      Effect.sync(() => connect(send, countTabs(stop.signal))),
      connection => Effect.sync(connection.close),
    )
  }),
)

export const feature: Feature = derived(Caller, [Transport], layer)
