// One question to a model, outside any chat's history.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import type { Failure } from '../../contract/errors.ts'
import type { ModelChoice } from './Sessions.ts'

export interface Question {
  readonly prompt: string
  readonly system?: string
  /** The host's default, unless given. */
  readonly model?: ModelChoice
}

/** The code is the host's, such as `AUTH` or `RATE_LIMIT`, and otherwise `AI_FAILED`. */
export class LlmError extends Data.TaggedError('LlmError')<Failure & { readonly cause?: unknown }> {}

/** `onText` gets the answer piece by piece, without the reasoning. Interrupting `stream` ends the request. */
export class Llm extends Context.Tag('dsh-live-ui/Llm')<
  Llm,
  { readonly stream: (question: Question, onText: (text: string) => void) => Effect.Effect<void, LlmError> }
>() {}
