// The services that stream, as Effect Streams. The services themselves take callbacks, which cost less for each token.
import * as Effect from 'effect/Effect'
import * as Stream from 'effect/Stream'
import type { Store } from '../utils/store.ts'
import { Llm, type LlmError, type Question } from './host/Llm.ts'
import { type ToolCall, ToolCalls } from './host/ToolCalls.ts'
import { type Turn, Turns } from './host/Turns.ts'

/** The model's answer, piece by piece. Ending the stream early ends the request. */
export const streamText = (question: Question): Stream.Stream<string, LlmError, Llm> =>
  Stream.asyncPush<string, LlmError, Llm>(emit =>
    Effect.flatMap(Llm, llm => llm.stream(question, text => void emit.single(text))).pipe(
      Effect.matchCause({ onSuccess: () => emit.end(), onFailure: cause => emit.halt(cause) }),
      Effect.interruptible,
      Effect.forkScoped,
    ),
  )

export type ToolCallEvent =
  | { readonly _tag: 'Arguments'; readonly chat: string; readonly call: string; readonly text: string }
  | ({ readonly _tag: 'Start' } & ToolCall)
  | ({ readonly _tag: 'End'; readonly failed: boolean } & ToolCall)
  | { readonly _tag: 'Abandon'; readonly chat: string }

/** The model's tool calls in every chat. Unlike an observer, a consumer of this never makes a call wait. */
export const toolCallEvents: Stream.Stream<ToolCallEvent, never, ToolCalls> = Stream.asyncPush<ToolCallEvent, never, ToolCalls>(
  emit =>
    Effect.flatMap(ToolCalls, toolCalls =>
      toolCalls.observe({
        onArguments: (chat, call, text) => void emit.single({ _tag: 'Arguments', chat, call, text }),
        onStart: call => Effect.sync(() => void emit.single({ _tag: 'Start', ...call })),
        onEnd: (call, failed) => Effect.sync(() => void emit.single({ _tag: 'End', ...call, failed })),
        onAbandon: chat => void emit.single({ _tag: 'Abandon', chat }),
      }),
    ),
)

export interface TurnEnd {
  readonly chat: string
  readonly turn: Turn
}

/** The end of each turn. The host does not wait for a consumer of this: a follow-up belongs in `Turns.onTurnEnd`. */
export const turnEnds: Stream.Stream<TurnEnd, never, Turns> = Stream.asyncPush<TurnEnd, never, Turns>(emit =>
  Effect.flatMap(Turns, turns => turns.onTurnEnd(end => Effect.sync(() => void emit.single(end)))),
)

/** The present value of `Settings`, `Theme`, `Locale` or another store, and then each new one. */
export const changes = <A>(store: Store<A>): Stream.Stream<A> =>
  Stream.asyncPush<A>(emit =>
    Effect.acquireRelease(
      Effect.sync(() => {
        emit.single(store.get())
        return store.subscribe(() => void emit.single(store.get()))
      }),
      unsubscribe => Effect.sync(unsubscribe),
    ),
  )
