// Transport to the Listener beside it, for a page that is not dsh's.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { DISCONNECTED } from '../../contract/call.ts'
import { failed } from '../../contract/errors.ts'
import { Transport } from '../../services/page/Transport.ts'

/** One exchange with the server. Code outside Effect can give it to the client's `connect`. */
export const post =
  (url: string, secret: string) =>
  async (request: unknown, signal: AbortSignal): Promise<unknown> => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${secret}` }
    const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(request), signal })
    if (!response.ok) throw new Error(`The server answered with HTTP ${response.status}.`)
    return response.json()
  }

export const layer = (url: string, secret: string): Layer.Layer<Transport> =>
  Layer.succeed(Transport, {
    send: request =>
      Effect.tryPromise({
        try: signal => post(url, secret)(request, signal),
        catch: cause => failed(DISCONNECTED, `The server cannot be reached. ${String(cause)}`),
      }),
  })
