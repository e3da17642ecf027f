// State and canvases on a fake host, reached as a page reaches them. Starting twice on one host is two processes on one home.
import * as NodeFileSystem from '@effect/platform-node/NodeFileSystem'
import type { FileSystem } from '@effect/platform/FileSystem'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Layer from 'effect/Layer'
import * as Scope from 'effect/Scope'
import { onTestFinished } from 'vitest'
import { connect } from '../../../src/engine/transport/connection.ts'
import type { CallSpec } from '../../../src/contract/call.ts'
import { type FakeHost, fakeHost, web } from '../../../src/layers/fake/profiles.ts'
import { fakeWire } from '../../../src/layers/fake/wire.ts'
import { features as CANVAS_FEATURES } from '../../../src/node/canvas/features.ts'
import { features as STATE_FEATURES } from '../../../src/node/state/features.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import * as Router from '../../../src/node/transport/Router.ts'
import * as Graph from '../../../src/services/Graph.ts'
import { Home } from '../../../src/services/host/Home.ts'

export const PATIENT = { timeout: 20_000, interval: 20 }

async function forThisTest<A>(work: Effect.Effect<A, never, Scope.Scope>) {
  const scope = Effect.runSync(Scope.make())
  onTestFinished(() => Effect.runPromise(Scope.close(scope, Exit.void)))
  return Effect.runPromise(Scope.extend(work, scope))
}

export const newHost = () => forThisTest(fakeHost())

export async function start(
  host: FakeHost,
  disk: Layer.Layer<FileSystem> = NodeFileSystem.layer,
  more: readonly Graph.Feature[] = [],
) {
  const wire = fakeWire()
  const graph = Graph.make()
  const stores = Graph.derived(Stores.Stores, [Home], Layer.provide(Stores.layerWithoutDisk, disk))
  await forThisTest(
    Effect.gen(function* () {
      yield* Effect.forEach([Router.feature, stores, ...STATE_FEATURES, ...CANVAS_FEATURES, ...more], graph.run)
      yield* Effect.forEach(web({ ...host, wire }), ({ tag, layer }) => graph.offer(tag, layer as Layer.Layer<unknown, unknown>))
    }),
  )
  const { call, close } = connect((request, signal) => Effect.runPromise(wire.send(request), { signal }))
  onTestFinished(close)

  function watch<Input, Piece>(spec: CallSpec<Input, null, Piece>, input: Input) {
    const pieces: Piece[] = []
    const stopping = new AbortController()
    call(spec, input, { signal: stopping.signal, onPiece: piece => pieces.push(piece) }).catch(() => {})
    return { pieces, stop: () => stopping.abort() }
  }
  return { call, watch }
}
