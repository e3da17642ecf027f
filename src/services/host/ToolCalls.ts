// The model's tool calls, from the first character of their arguments to their result.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

export interface ToolCall {
  readonly chat: string
  readonly call: string
  readonly arguments: unknown
}

export interface ToolCallObserver {
  /** More of the JSON of a call's arguments. It runs for every token, so it must be quick. A program's calls have none. */
  readonly onArguments: (chat: string, call: string, text: string) => void
  /** The call waits for this. */
  readonly onStart: (call: ToolCall) => Effect.Effect<void>
  /** It has run, or was refused. Nothing waits for this. */
  readonly onEnd: (call: ToolCall, failed: boolean) => Effect.Effect<void>
  /** The chat's step is over or starts again. A call that has not ended by now never will. */
  readonly onAbandon: (chat: string) => void
}

export class ToolCalls extends Context.Tag('dsh-live-ui/ToolCalls')<
  ToolCalls,
  { readonly observe: (observer: ToolCallObserver) => Effect.Effect<void, never, Scope.Scope> }
>() {}
