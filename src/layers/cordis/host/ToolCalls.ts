// ToolCalls, on the host's events. Older hosts log each chunk of a reply; newer ones publish it as a frame.
import * as Effect from 'effect/Effect'
import * as FiberSet from 'effect/FiberSet'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { type ToolCall, type ToolCallObserver, ToolCalls } from '../../../services/host/ToolCalls.ts'
import { registered } from '../../registered.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'

interface Session {
  readonly id: string
}

interface Chunk {
  readonly type: string
  readonly id?: string
  readonly argumentsDelta?: string
  readonly reason?: { readonly kind: string }
}

interface Execution {
  readonly callId: string
  readonly arguments: unknown
  readonly agent?: { readonly session: Session }
}

const callOf = ({ agent, callId, arguments: args }: Execution): ToolCall | undefined =>
  agent && { chat: agent.session.id, call: callId, arguments: args }

const observe = (ctx: CordisContext, observer: ToolCallObserver): Effect.Effect<void, never, Scope.Scope> =>
  Effect.gen(function* () {
    const runPromise = yield* FiberSet.makeRuntimePromise<never>()
    /** The host's call goes on, whatever becomes of the observer. */
    const tell = (work: () => Effect.Effect<void>): Promise<void> =>
      runPromise(Effect.catchAllDefect(Effect.suspend(work), Effect.logWarning)).catch(() => {})

    function onChunk(chat: string, { type, id = '', argumentsDelta, reason }: Chunk): void {
      if (type === 'tool-call-delta' && argumentsDelta) observer.onArguments(chat, id, argumentsDelta)
      if (type === 'finish' && reason?.kind === 'error') observer.onAbandon(chat)
    }

    const listeners = {
      'session/event'({ id }: Session, event: { type: string; data: { chunk: Chunk } }): void {
        if (event.type === 'assistant/chunk') onChunk(id, event.data.chunk)
        if (event.type === 'step/end' || event.type === 'turn/end') observer.onAbandon(id)
      },
      'agent/assistant-stream'({ agent, frame }: { agent: { session: Session }; frame: { type: string; chunk?: Chunk } }): void {
        if (frame.type === 'start') observer.onAbandon(agent.session.id)
        if (frame.chunk) onChunk(agent.session.id, frame.chunk)
      },
      async 'tools/execute'(execution: Execution, next: () => Promise<unknown>): Promise<unknown> {
        const call = callOf(execution)
        if (call) await tell(() => observer.onStart(call))
        return next()
      },
      'tools/result'(execution: Execution, result: { isError?: boolean }): void {
        const call = callOf(execution)
        if (call) void tell(() => observer.onEnd(call, result.isError === true))
      },
    }
    for (const [event, listener] of Object.entries(listeners)) yield* registered(() => ctx.on(event, listener))
  })

export const layer: HostLayer = optional(ToolCalls, ['tools'], ctx =>
  Layer.succeed(ToolCalls, { observe: observer => observe(ctx, observer) }),
)
