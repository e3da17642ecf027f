// Listener for a server of our own on loopback, where there is no dsh to fence requests.
import { randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Runtime from 'effect/Runtime'
import { LIMITS } from '../../contract/limits.ts'
import { Listener } from '../../services/host/Listener.ts'

/** The limit on a call counts characters, and UTF-8 spends up to three bytes on one. */
const BODY_BYTES = 3 * LIMITS.callBytes

export interface HttpListener {
  readonly layer: Layer.Layer<Listener>
  /** For the page's Transport. Put it only in a page whose request has passed `isOwnRequest`. */
  readonly secret: string
  /** Give it the requests for the URL that the page's Transport posts to. It never rejects. */
  readonly handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>
}

/** Addressed to loopback by name, which a rebound DNS name is not, and not made by a page of another origin. */
export function isOwnRequest({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`)
}

export function httpListener(): HttpListener {
  const secret = randomBytes(24).toString('hex')
  const expected = Buffer.from(`Bearer ${secret}`)
  let reply: ((body: unknown, signal: AbortSignal) => Promise<unknown>) | undefined

  function refusalOf(request: IncomingMessage): number | undefined {
    const given = Buffer.from(request.headers.authorization ?? '')
    if (!isOwnRequest(request) || given.length !== expected.length || !timingSafeEqual(given, expected)) return 403
    if (request.method !== 'POST') return 405
    if (request.headers['content-length'] === undefined) return 411
    return Number(request.headers['content-length']) > BODY_BYTES ? 413 : undefined
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refusal = refusalOf(request)
    if (refusal) return void response.writeHead(refusal, { connection: 'close' }).end()
    const dropped = new AbortController()
    response.on('close', () => dropped.abort())
    try {
      const body = await json(request)
      if (!reply) return void response.writeHead(503).end()
      const answer = JSON.stringify(await reply(body, dropped.signal))
      response.writeHead(200, { 'content-type': 'application/json' }).end(answer)
    } catch {
      response.writeHead(400).end()
    }
  }

  const layer = Layer.succeed(Listener, {
    listen: answer =>
      Effect.acquireRelease(
        Effect.map(Effect.runtime(), runtime => {
          reply = (body, signal) => Runtime.runPromise(runtime, Effect.interruptible(answer(body)), { signal })
        }),
        () => Effect.sync(() => (reply = undefined)),
      ),
  })
  return { layer, secret, handle }
}
