// One question to a model, outside any chat's history.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import { classify, type FailureInput, type ServiceFailure } from '../errors.ts'
import type { ModelChoice } from './Sessions.ts'

export interface Question {
  readonly prompt: string
  readonly system?: string
  /** The host's default, unless given. */
  readonly model?: ModelChoice
}

const CODES = [
  'AUTH',
  'MISSING_CREDENTIAL',
  'INVALID_CREDENTIAL',
  'QUOTA',
  'RATE_LIMIT',
  'CONTEXT_WINDOW_EXCEEDED',
  'MAX_TOKENS',
  'INVALID_REQUEST',
  'EMPTY_RESPONSE',
  'TIMEOUT',
  'TRANSPORT',
  'SERVER',
  'AI_FAILED',
] as const
export type LlmErrorCode = (typeof CODES)[number]

/** The model gave no answer, or only a part of one. */
export class LlmError extends Data.TaggedError('LlmError')<ServiceFailure<LlmErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

/** `onText` gets the answer piece by piece, without the reasoning. Interrupting `stream` ends the request. */
export class Llm extends Context.Tag('dsh-live-ui/Llm')<
  Llm,
  { readonly stream: (question: Question, onText: (text: string) => void) => Effect.Effect<void, LlmError> }
>() {}
