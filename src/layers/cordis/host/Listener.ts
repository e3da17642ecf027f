// Listener behind the host's request fence. Never use webServer.register for this: on most hosts those routes are open.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Runtime from 'effect/Runtime'
import { Listener } from '../../../services/host/Listener.ts'
import { registered } from '../../registered.ts'
import { OWN, SHARED } from '../channel.ts'
import { type HostLayer, optional } from '../optional.ts'

type Result = { readonly ok: true; readonly value: unknown }
type Reply = (payload: unknown, signal: AbortSignal) => Promise<Result>

interface Connection {
  readonly fetch?: {
    register(route: {
      path: string
      methods: string[]
      requestBody: 'buffered'
      fetch(request: Request): Promise<Response>
    }): () => unknown
  }
  readonly rpc: {
    handle(
      channel: string,
      handler: (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<Result>,
      options: { authority: 'trusted-host' },
    ): () => unknown
  }
}

/** The host gzips replies unless told not to. On this machine that only slows a large file down. */
const headersFor = ({ headers }: Request): HeadersInit =>
  /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(headers.get('host') ?? '') ? { 'cache-control': 'no-transform' } : {}

/** The page sends with the host's RPC client, so the route answers in that envelope. */
async function respond(request: Request, reply: Reply): Promise<Response> {
  try {
    const { rpcId, payload } = (await request.json()) as { rpcId?: unknown; payload?: unknown }
    return Response.json(
      { type: 'server-response', rpcId, result: await reply(payload, request.signal) },
      { headers: headersFor(request) },
    )
  } catch (error) {
    return new Response(String(error), { status: 400 })
  }
}

function register(connection: Connection, reply: Reply): () => unknown {
  if (!connection.fetch?.register)
    return connection.rpc.handle(OWN.channel, (_, payload, signal) => reply(payload, signal), { authority: 'trusted-host' })
  return connection.fetch.register({
    path: `${SHARED.channel}/${SHARED.endpoint}`,
    methods: ['POST'],
    requestBody: 'buffered',
    fetch: request => respond(request, reply),
  })
}

export const layer: HostLayer = optional(Listener, ['connection'], (ctx: { readonly connection: Connection }) =>
  Layer.succeed(Listener, {
    listen: answer =>
      Effect.flatMap(Effect.runtime(), runtime => {
        const reply: Reply = async (payload, signal) => {
          signal.throwIfAborted()
          return { ok: true, value: await Runtime.runPromise(runtime, Effect.interruptible(answer(payload)), { signal }) }
        }
        return registered(() => register(ctx.connection, reply))
      }),
  }),
)
