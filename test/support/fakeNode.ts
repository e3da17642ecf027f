// The node half's features on a fake host, with a page's `call` joined to them through the real transport.
import * as Effect from 'effect/Effect'
import { connect } from '../../src/engine/transport/connection.ts'
import { type StartOptions, startOnFakes } from '../../src/layers/fake/start.ts'
import * as Capabilities from '../../src/node/capabilities/features.ts'
import * as Router from '../../src/node/transport/Router.ts'
import type { Feature } from '../../src/services/Graph.ts'
import { cardCall } from './cardCalls.ts'

/** `openPage` gives a further page. All of it ends with the Scope. */
export const fakeNode = (features: readonly Feature[], options?: StartOptions) =>
  Effect.gen(function* () {
    const host = yield* startOnFakes([...new Set([Router.feature, ...Capabilities.features, ...features])], options)
    const openPage = Effect.acquireRelease(
      Effect.sync(() => connect((request, signal) => Effect.runPromise(host.wire.send(request), { signal }))),
      page => Effect.sync(page.close),
    )
    return { ...host, call: cardCall((yield* openPage).call), openPage }
  })
