// Llm over the host's model stream, which reports a failure as its last chunk instead of throwing.
import * as Layer from 'effect/Layer'
import { Llm, LlmError, type Question } from '../../../services/host/Llm.ts'
import type { ModelChoice } from '../../../services/host/Sessions.ts'
import type { CordisContext } from '../context.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'

interface Finish {
  readonly kind: string
  readonly failure?: { readonly code: string; readonly message: string }
}

type Chunk = { readonly type: 'text-delta'; readonly text: string } | { readonly type: 'finish'; readonly reason: Finish }

interface Injected {
  readonly llm: {
    stream(request: ModelChoice & { system?: string; messages: unknown[]; signal: AbortSignal }): AsyncIterable<Chunk>
  }
}

function defaultModel(ctx: CordisContext): ModelChoice {
  const defaults = ctx.get('agentDefaultModel') as { currentSelection(): ModelChoice | undefined } | undefined
  const selection = defaults?.currentSelection()
  if (!selection) throw new Error('No model has been chosen.')
  return selection
}

async function ask(
  ctx: CordisContext<Injected>,
  question: Question,
  onText: (text: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const { provider, model } = question.model ?? defaultModel(ctx)
  const messages = [
    { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text: question.prompt }], source: { kind: 'user' } },
  ]
  let finish: Finish | undefined
  for await (const chunk of ctx.llm.stream({
    provider,
    model,
    messages,
    signal,
    ...(question.system && { system: question.system }),
  })) {
    if (chunk.type === 'text-delta' && chunk.text) onText(chunk.text)
    if (chunk.type === 'finish') finish = chunk.reason
  }
  if (finish?.failure) throw finish.failure
  if (finish?.kind === 'max-tokens')
    throw new LlmError({ code: 'MAX_TOKENS', message: "The answer was cut off at the model's length limit.", denied: false })
  if (!finish || finish.kind === 'error' || finish.kind === 'aborted') throw new Error("The model's answer broke off.")
}

export const layer: HostLayer = optional(Llm, ['llm'], (ctx: CordisContext<Injected>) =>
  Layer.succeed(
    Llm,
    traced(Llm, {
      stream: (question, onText) =>
        hostCall(
          signal => ask(ctx, question, onText, signal),
          ({ code = 'AI_FAILED', message, cause }) => new LlmError({ code, message, cause, denied: false }),
        ),
    }),
  ),
)
