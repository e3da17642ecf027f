// The two model protocols that dsh speaks: chat completions (0.1) and Anthropic-style messages (0.2).
import type { ServerResponse } from 'node:http'

interface Block {
  readonly type: string
  readonly text?: string
  readonly content?: Content
}
type Content = string | readonly Block[] | null | undefined

export interface RequestBody {
  readonly model?: string
  readonly system?: Content
  readonly messages?: readonly { readonly role: string; readonly content: Content }[]
  readonly tools?: readonly { readonly name?: string; readonly function?: { readonly name: string } }[]
}

export interface Said {
  readonly role: 'system' | 'user' | 'assistant' | 'tool'
  readonly text: string
}

export type Finish = 'stop' | 'tool_calls' | 'length'
export type Send = (piece: string) => void

/** Each of the first three opens a block of the answer, and returns the function that streams into it. */
export interface Writer {
  reasoning(): Send
  text(): Send
  tool(id: string, name: string): Send
  end(finish: Finish): void
}

export interface Protocol {
  read(body: RequestBody): Said[]
  writer(response: ServerResponse): Writer
}

/** Every answer reports this usage. */
export const USAGE = { input: 100, output: 20 } as const

const blocksOf = (content: Content): readonly Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])

const textOf = (content: Content): string =>
  blocksOf(content)
    .map(block => block.text ?? '')
    .join('')

const completions: Protocol = {
  read: ({ messages = [] }) => messages.map(({ role, content }) => ({ role: role as Said['role'], text: textOf(content) })),

  writer(response) {
    function send(delta: object, finish: Finish | null = null, usage?: object): void {
      const chunk = { object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: finish }], usage }
      response.write(`data: ${JSON.stringify(chunk)}\n\n`)
    }
    let calls = 0
    send({ role: 'assistant' })
    return {
      reasoning: () => piece => send({ reasoning_content: piece }),
      text: () => piece => send({ content: piece }),
      tool(id, name) {
        const index = calls++
        send({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] })
        return piece => send({ tool_calls: [{ index, function: { arguments: piece } }] })
      },
      end(finish) {
        const { input, output } = USAGE
        send({}, finish, { prompt_tokens: input, completion_tokens: output, total_tokens: input + output })
        response.end('data: [DONE]\n\n')
      },
    }
  },
}

const STOP_REASONS = { stop: 'end_turn', tool_calls: 'tool_use', length: 'max_tokens' } as const

const messages: Protocol = {
  // Neighbouring messages of one role arrive merged, so a block stands for a message.
  read: body => [
    { role: 'system', text: textOf(body.system) },
    ...(body.messages ?? []).flatMap(({ role, content }) =>
      blocksOf(content).flatMap((block): Said[] => {
        if (block.type === 'tool_result') return [{ role: 'tool', text: textOf(block.content) }]
        return block.type === 'text' ? [{ role: role as Said['role'], text: block.text ?? '' }] : []
      }),
    ),
  ],

  writer(response) {
    function send(type: string, fields?: object): void {
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
    }
    let index = -1
    function close(): void {
      if (index >= 0) send('content_block_stop', { index })
    }
    function open(block: object, type: string, field: string): Send {
      close()
      send('content_block_start', { index: ++index, content_block: block })
      return piece => send('content_block_delta', { index, delta: { type, [field]: piece } })
    }
    send('message_start', { message: { role: 'assistant', usage: { input_tokens: USAGE.input, output_tokens: 0 } } })
    return {
      reasoning: () => open({ type: 'thinking', thinking: '' }, 'thinking_delta', 'thinking'),
      text: () => open({ type: 'text', text: '' }, 'text_delta', 'text'),
      tool: (id, name) => open({ type: 'tool_use', id, name, input: {} }, 'input_json_delta', 'partial_json'),
      end(finish) {
        close()
        send('message_delta', { delta: { stop_reason: STOP_REASONS[finish] }, usage: { output_tokens: USAGE.output } })
        send('message_stop')
        response.end()
      },
    }
  },
}

export function protocolOf(path: string): Protocol | undefined {
  if (path.endsWith('/chat/completions')) return completions
  return path.endsWith('/messages') ? messages : undefined
}

export interface SearchSource {
  readonly url: string
  readonly title?: string
}

/** The answer to the host's web search, which is one unstreamed messages request. */
export const searchAnswer = (sources: readonly SearchSource[]): object => ({
  content: [{ type: 'web_search_tool_result', content: sources.map(source => ({ type: 'web_search_result', ...source })) }],
})
