// $dsh/ai: questions to the chat's own model.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { LIMITS } from '../../contract/limits.ts'
import { Llm } from '../../services/host/Llm.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { checkText } from '../checks.ts'
import { defineCapability, nodeCall } from '../define.ts'
import { declarations, teaching } from './teaching.ts'

const streamText = nodeCall({
  // It spends the reader's tokens.
  effect: 'write',
  approval: 'none',
  subject: 'prompt',
  label: { en: 'Ask', zh: '询问' },
  queue: { name: 'model calls', concurrency: LIMITS.concurrentModelCalls },
  input: Schema.Struct({ prompt: Schema.String, system: Schema.optional(Schema.String) }),
  piece: Schema.String,
  check: ({ prompt, system = '' }) => checkText('The prompt', prompt + system, LIMITS.promptBytes),
  run: ({ prompt, system }, { chat, emit }) =>
    Effect.gen(function* () {
      const { model } = yield* (yield* Sessions).get(chat)
      yield* (yield* Llm).stream({ prompt, system, model }, emit)
    }),
})

export const ai = defineCapability({
  name: 'ai',
  title: { en: 'Ask the model', zh: '调用模型' },
  hint: { en: "On the chat's model, using your tokens.", zh: '使用会话的模型，消耗你的 token。' },
  needs: [Sessions, Llm],
  setting: { key: 'ai' },
  calls: { streamText },
  teaching,
  declarations,
})
