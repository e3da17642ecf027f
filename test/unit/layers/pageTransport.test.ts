// How the page finds the node half on a host of any line.
import * as Effect from 'effect/Effect'
import { expect, it, onTestFinished } from 'vitest'
import { mount } from '../../../src/layers/cordis/optional.ts'
import { layer } from '../../../src/layers/cordis/page/Transport.ts'
import { fakeCordis } from '../../../src/layers/fake/cordis.ts'
import { feature } from '../../../src/services/Graph.ts'
import { Transport } from '../../../src/services/page/Transport.ts'

/** `statuses` are the HTTP errors that the host's RPC client meets, by channel. */
async function transportWith(statuses: Record<string, number>) {
  const tried: string[] = []
  async function call(channel: string, _: string, payload: unknown) {
    tried.push(channel)
    if (statuses[channel]) throw new Error(`transport failure for ${channel}: HTTP ${statuses[channel]}`)
    return { ok: true, value: payload }
  }
  const cordis = fakeCordis({ connection: { rpc: { call } } })
  onTestFinished(cordis.dispose)
  const transport = await new Promise<Effect.Effect.Success<typeof Transport>>(resolve =>
    mount(cordis.ctx, [layer], [feature({ name: 'user', needs: [Transport], start: Effect.map(Transport, resolve) })]),
  )
  return { tried, send: (request: string) => Effect.runPromise(Effect.merge(transport.send(request))) }
}

it("tries the plugin's own channel when the shared one has no route, and then keeps to it", async () => {
  const { send, tried } = await transportWith({ '/api': 404 })
  expect([await send('first'), await send('second')]).toEqual(['first', 'second'])
  expect(tried).toEqual(['/api', '/live-ui', '/live-ui'])
})

it('does not send again a request that may have arrived', async () => {
  const { send, tried } = await transportWith({ '/api': 502 })
  expect(await send('once')).toMatchObject({ code: 'DISCONNECTED', message: expect.stringContaining('502') })
  expect(tried).toEqual(['/api'])
})
