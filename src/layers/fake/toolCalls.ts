// A fake of ToolCalls, with the verbs by which a test plays the model and its tools.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import type { ToolCall, ToolCallObserver, ToolCalls } from '../../services/host/ToolCalls.ts'
import { heldIn } from '../registered.ts'

export interface FakeToolCalls extends Context.Tag.Service<ToolCalls> {
  /** The model writes more of a call's arguments. */
  readonly stream: ToolCallObserver['onArguments']
  /** The call runs, with `tool` as its body. Without one it is refused. */
  readonly run: (call: ToolCall, tool?: () => void) => Effect.Effect<void>
  readonly abandon: ToolCallObserver['onAbandon']
}

export function fakeToolCalls(): FakeToolCalls {
  const observers = new Set<ToolCallObserver>()
  return {
    observe: observer => heldIn(observers, observer),
    stream: (chat, call, text) => observers.forEach(observer => observer.onArguments(chat, call, text)),
    run: (call, tool) =>
      Effect.gen(function* () {
        if (tool) yield* Effect.forEach(observers, observer => observer.onStart(call))
        tool?.()
        yield* Effect.forEach(observers, observer => observer.onEnd(call, tool === undefined))
      }),
    abandon: chat => observers.forEach(observer => observer.onAbandon(chat)),
  }
}
