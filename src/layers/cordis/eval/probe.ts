// A plugin that only `dsh-live-ui eval run` loads. It plays a case's turns, and records what the model answers.
import { appendFileSync, cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { CARD_LANGUAGE } from '../../../markdown/fences.ts'
import type { Answer, ProbeConfig, ToolUse } from '../../../contract/probe.ts'
import type { CordisContext } from '../context.ts'
import { type Chunk, type Request, say, textsIn, userMessage } from './stream.ts'

interface Agent {
  readonly session: { readonly id: string }
  readonly inbox: { readonly nextTurn: readonly { readonly id: string }[]; remove(id: string): boolean }
  followup(message: object): void
}

function summarise(request: Request, turn: number, ofChat: boolean, chunks: readonly Chunk[]): Answer {
  const usage = chunks.findLast(chunk => chunk.usage)?.usage
  const told = request.messages.filter(({ role }) => role !== 'assistant')
  return {
    turn,
    model: request.model,
    ofChat,
    taught: JSON.stringify([request.system, told]).includes(CARD_LANGUAGE),
    texts: textsIn(chunks),
    calls: chunks.flatMap(({ block }) =>
      block?.type === 'tool-call' ? { name: block.name ?? '', args: block.arguments ?? '' } : [],
    ),
    finish: chunks.findLast(chunk => chunk.reason)?.reason?.kind ?? 'error',
    tokens: usage && {
      input: (usage.inputTokens ?? 0) + (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0),
      output: usage.outputTokens ?? 0,
    },
  }
}

const append = (log: string, entry: Answer | ToolUse): void => appendFileSync(log, `${JSON.stringify(entry)}\n`)

export const name = 'live-ui-eval'

export function apply(ctx: CordisContext, { answerLog, toolLog, canvases, copies, replies, messages }: ProbeConfig): void {
  let chat: string | undefined
  let turnsEnded = 0
  const measuredTurn = (): number => Math.max(0, turnsEnded - replies.length)

  async function* record(request: Request, stream: AsyncIterable<Chunk>): AsyncIterable<Chunk> {
    const turn = measuredTurn()
    const chunks: Chunk[] = []
    try {
      for await (const chunk of stream) {
        if (!chunk.type.endsWith('-delta')) chunks.push(chunk)
        yield chunk
      }
    } finally {
      append(answerLog, summarise(request, turn, isOfChat(request), chunks))
    }
  }

  function isOfChat(request: Request): boolean {
    if (request.tools === undefined) return false
    chat ??= request.sessionId
    return request.sessionId === chat
  }

  // Only first attempts are measured, so a request for a repair after the last turn is not passed on.
  ctx.on('llm/stream', (request: Request, next: () => AsyncIterable<Chunk>) => {
    const isMeasured = turnsEnded >= replies.length && turnsEnded <= messages.length
    return isOfChat(request) && !isMeasured ? say(replies[turnsEnded] ?? 'Not measured.') : record(request, next())
  })

  // This event also comes for the calls that a program makes in code mode.
  ctx.on('tools/result', (call: { name: string; arguments: unknown }, result: { isError?: boolean }) =>
    append(toolLog, { turn: measuredTurn(), name: call.name, args: call.arguments, failed: result.isError === true }),
  )

  ctx.on('agent/turn-stopping', ({ agent }: { agent: Agent }) => {
    if (agent.session.id !== chat) return
    const turn = turnsEnded - replies.length
    const text = messages[turnsEnded++]
    if (text === undefined) return
    if (turn >= 0 && existsSync(canvases)) cpSync(canvases, join(copies, String(turn)), { recursive: true })
    // A request for a repair would otherwise take the next turn. Once a message is waiting, the plugin queues none.
    for (const id of agent.inbox.nextTurn.map(waiting => waiting.id)) agent.inbox.remove(id)
    agent.followup(userMessage([{ type: 'text', text }]))
  })
}
