// The Listener and Transport that work with no dsh, over a real loopback server.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Caller from '../../../src/client/Caller.ts'
import { WatchSettings } from '../../../src/contract/calls/settings.ts'
import { startOnFakes } from '../../../src/layers/fake/start.ts'
import { httpListener } from '../../../src/layers/http/Listener.ts'
import * as HttpTransport from '../../../src/layers/http/Transport.ts'
import * as Capabilities from '../../../src/node/capabilities/features.ts'
import * as ServeSettings from '../../../src/node/settings/features.ts'
import * as Router from '../../../src/node/transport/Router.ts'
import { Listener } from '../../../src/services/host/Listener.ts'
import { refusal } from '../../support/capabilitySuite.ts'

const serve = Effect.gen(function* () {
  const listener = httpListener()
  const server = createServer(listener.handle).listen(0, '127.0.0.1')
  yield* Effect.addFinalizer(() => Effect.sync(() => server.close().closeAllConnections()))
  yield* Effect.promise(() => once(server, 'listening'))
  const host = yield* startOnFakes([Router.feature, ...Capabilities.features, ...ServeSettings.features])
  yield* host.offer(Listener, listener.layer)
  return { host, secret: listener.secret, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
})

it.scopedLive('carries a watch, until the node half stops', () =>
  Effect.gen(function* () {
    const { host, url, secret } = yield* serve
    const page = yield* Layer.build(Layer.provide(Caller.layer, HttpTransport.layer(url, secret)))
    const { call } = yield* Effect.provide(Caller.Caller, page)
    const seen: boolean[] = []
    const onPiece = ({ ai }: { ai: boolean }) => {
      seen.push(ai)
      if (ai) host.settings.change({ ai: false })
      else Effect.runFork(host.withdraw(Listener))
    }
    expect(yield* Effect.promise(() => refusal(call(WatchSettings, {}, { onPiece })))).toBe('DISCONNECTED')
    expect(seen).toEqual([true, false])
  }),
)

it.scopedLive('answers only its own page', () =>
  Effect.gen(function* () {
    const { url, secret } = yield* serve
    const status = (headers: object, body = '{"kind":"poll","link":"a"}', method = 'POST') =>
      Effect.async<number | undefined, Error>(resume => {
        const options = { method, headers: { authorization: `Bearer ${secret}`, ...headers } }
        request(url, options, response => resume(Effect.succeed(response.resume().statusCode)))
          .on('error', error => resume(Effect.fail(error)))
          .end(body)
      })
    expect(yield* status({ origin: url })).toBe(200)
    const foreign = [{ origin: 'null' }, { origin: 'http://127.0.0.1:1' }, { host: 'localhost.other.test' }]
    for (const headers of [...foreign, { authorization: '' }, { authorization: `Bearer ${'0'.repeat(secret.length)}` }])
      expect(yield* status(headers), JSON.stringify(headers)).toBe(403)
    expect(yield* status({}, '{')).toBe(400)
    expect(yield* status({}, '', 'GET')).toBe(405)
    expect(yield* status({ 'content-length': 2 ** 30 })).toBe(413)
  }),
)
