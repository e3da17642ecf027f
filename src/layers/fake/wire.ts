// A fake of Listener and Transport, joined in memory. What crosses it goes through JSON, as on a real wire.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import { DISCONNECTED } from '../../contract/call.ts'
import { failed } from '../../contract/errors.ts'
import type { Answer, Listener } from '../../services/host/Listener.ts'
import type { Transport } from '../../services/page/Transport.ts'

export type FakeWire = Context.Tag.Service<Listener> & Context.Tag.Service<Transport>

const copy = (value: unknown): unknown => JSON.parse(JSON.stringify(value))

export function fakeWire(): FakeWire {
  let listening: Answer | undefined
  return {
    listen: answer =>
      Effect.acquireRelease(
        Effect.sync(() => void (listening = answer)),
        () => Effect.sync(() => (listening = undefined)),
      ),
    send: request =>
      Effect.suspend(() =>
        listening ? Effect.map(listening(copy(request)), copy) : Effect.fail(failed(DISCONNECTED, 'Nothing is listening.')),
      ),
  }
}
