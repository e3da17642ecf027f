// A second plugin, which only `dsh-live-ui eval` loads. It plays a case's earlier turns, and records what the model then answers.
import { appendFileSync } from 'node:fs'
import { CARD_LANGUAGE } from '../../markdown/fences.ts'
import type { Answer, ProbeConfig } from '../../contract/probe.ts'
import type { CordisContext } from './context.ts'

interface Request {
  readonly model: string
  readonly sessionId?: string
  readonly tools?: readonly unknown[]
  readonly system?: unknown
  readonly messages: unknown
}

interface Chunk {
  readonly type: string
  readonly block?: { readonly type: string; readonly text?: string; readonly name?: string; readonly arguments?: string }
  readonly usage?: Readonly<Partial<Record<'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens', number>>>
  readonly reason?: { readonly kind: string }
}

interface Agent {
  readonly session: { readonly id: string }
  followup(message: object): void
}

async function* say(text: string): AsyncIterable<object> {
  yield { type: 'block-start', index: 0, blockType: 'text' }
  yield { type: 'text-delta', index: 0, text }
  yield { type: 'block-end', index: 0, block: { type: 'text', text } }
  yield { type: 'finish', reason: { kind: 'stop' } }
}

function summarise(request: Request, ofChat: boolean, chunks: readonly Chunk[]): Answer {
  const blocks = chunks.flatMap(chunk => chunk.block ?? [])
  const usage = chunks.findLast(chunk => chunk.usage)?.usage
  return {
    model: request.model,
    ofChat,
    taught: JSON.stringify([request.system, request.messages]).includes(CARD_LANGUAGE),
    texts: blocks.flatMap(block => (block.type === 'text' ? (block.text ?? '') : [])),
    calls: blocks.flatMap(block => (block.type === 'tool-call' ? { name: block.name ?? '', args: block.arguments ?? '' } : [])),
    finish: chunks.findLast(chunk => chunk.reason)?.reason?.kind ?? 'error',
    tokens: usage && {
      input: (usage.inputTokens ?? 0) + (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0),
      output: usage.outputTokens ?? 0,
    },
  }
}

export const name = 'live-ui-eval'

export function apply(ctx: CordisContext, { log, replies, messages }: ProbeConfig): void {
  let chat: string | undefined
  let turnsEnded = 0

  async function* record(request: Request, stream: AsyncIterable<Chunk>): AsyncIterable<Chunk> {
    const chunks: Chunk[] = []
    try {
      for await (const chunk of stream) {
        if (!chunk.type.endsWith('-delta')) chunks.push(chunk)
        yield chunk
      }
    } finally {
      appendFileSync(log, `${JSON.stringify(summarise(request, isOfChat(request), chunks))}\n`)
    }
  }

  function isOfChat(request: Request): boolean {
    if (request.tools === undefined) return false
    chat ??= request.sessionId
    return request.sessionId === chat
  }

  // Only the first attempt is measured, so a request for a repair is not passed on either.
  ctx.on('llm/stream', (request: Request, next: () => AsyncIterable<Chunk>) =>
    isOfChat(request) && turnsEnded !== replies.length ? say(replies[turnsEnded] ?? 'Not measured.') : record(request, next()),
  )

  ctx.on('agent/turn-stopping', ({ agent }: { agent: Agent }) => {
    if (agent.session.id !== chat) return
    const text = messages[turnsEnded++]
    if (text === undefined) return
    agent.followup({ id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } })
  })
}
