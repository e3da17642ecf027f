// Transport over the host's own RPC client, which knows the page's base URL, its login and any desktop shell.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { DISCONNECTED } from '../../../contract/call.ts'
import { failed } from '../../../contract/errors.ts'
import { Transport } from '../../../services/page/Transport.ts'
import { type Address, OWN, SHARED } from '../channel.ts'
import { type HostLayer, optional } from '../optional.ts'

type RpcResult = { readonly ok: true; readonly value: unknown } | { readonly ok: false; readonly error: { message: string } }

interface Injected {
  readonly connection: {
    readonly rpc: { call(channel: string, endpoint: string, payload: unknown, signal: AbortSignal): Promise<RpcResult> }
    /** Only on the hosts that have no fetch routes. */
    readonly hostDescription?: unknown
  }
}

/** The host's client gives the status only in its message. */
const statusOf = (error: unknown): string | undefined => /HTTP (\d{3})\b/.exec(String(error))?.[1]

/** Nothing took the request, so it is safe to send it elsewhere. */
const isNoRoute = (error: unknown): boolean => ['404', '405'].includes(statusOf(error) ?? '')

function explain(error: unknown): string {
  const status = statusOf(error)
  if (status === '401') return 'You are not logged in to dsh (HTTP 401). Reload the page to log in.'
  return `dsh cannot be reached${status ? ` (HTTP ${status})` : ''}. Check that it is running.`
}

export const layer: HostLayer = optional(Transport, ['connection'], ({ connection }: Injected) => {
  let address = connection.hostDescription ? OWN : SHARED

  async function sendTo(to: Address, request: unknown, signal: AbortSignal): Promise<unknown> {
    const result = await connection.rpc.call(to.channel, to.endpoint, request, signal)
    if (!result.ok) throw new Error(result.error.message)
    address = to
    return result.value
  }

  async function send(request: unknown, signal: AbortSignal): Promise<unknown> {
    const first = address
    try {
      return await sendTo(first, request, signal)
    } catch (error) {
      if (!isNoRoute(error)) throw error
      return sendTo(first === SHARED ? OWN : SHARED, request, signal)
    }
  }

  return Layer.succeed(Transport, {
    send: request =>
      Effect.tryPromise({
        try: signal => send(request, signal),
        catch: cause => Object.assign(failed(DISCONNECTED, explain(cause)), { cause }),
      }),
  })
})
