// $dsh/tools: the chat's MCP tools. The host approves nothing outside a turn, so each tool waits for our own Allow.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { TOOLS_MODES } from '../../contract/settings.ts'
import { MCP_PREFIX, McpTools } from '../../services/host/McpTools.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { checkText } from '../checks.ts'
import { defineCapability, nodeCall } from '../define.ts'
import { declarations, teaching } from './teaching.ts'

const callTool = nodeCall({
  effect: 'write',
  approval: 'subject',
  subject: 'name',
  label: { en: 'Tool', zh: '工具' },
  question: { en: 'This card wants to use a tool', zh: '这张卡片想要使用工具' },
  queue: { name: 'tool calls', concurrency: LIMITS.concurrentToolCalls },
  input: Schema.Struct({ name: Schema.String, arguments: Schema.Record({ key: Schema.String, value: Schema.Unknown }) }),
  output: Schema.Struct({
    text: Schema.String,
    content: Schema.Array(Schema.Any),
    structuredContent: Schema.optional(Schema.Unknown),
  }),
  check: input =>
    input.name.startsWith(MCP_PREFIX)
      ? checkText('The argument', JSON.stringify(input.arguments), LIMITS.toolArgumentBytes)
      : failed(
          'TOOL_NOT_FOUND',
          `A card can call only MCP tools, named ${MCP_PREFIX}<server>__<tool>, and not ${input.name.slice(0, 80)}.`,
        ),
  run: (input, { chat }) =>
    Effect.gen(function* () {
      yield* (yield* Sessions).get(chat)
      const result = yield* (yield* McpTools).call({ chat, name: input.name, args: input.arguments })
      return { ...result, text: result.content.flatMap(block => (block.type === 'text' ? (block.text ?? []) : [])).join('\n') }
    }),
})

export const tools = defineCapability({
  name: 'tools',
  title: { en: 'Call MCP tools', zh: '调用 MCP 工具' },
  hint: { en: 'Those of the chat. You allow each tool first.', zh: '限于会话已有的工具，每个工具都需你先允许。' },
  needs: [Sessions, McpTools],
  setting: { key: 'tools', choices: TOOLS_MODES },
  calls: { callTool },
  teaching,
  declarations,
})
