// McpTools over the host's tool registry, so that its guards, hooks and time limits apply as they do to the model's calls.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { MCP_PREFIX, type McpCall, McpError, type McpResult, McpTools } from '../../../services/host/McpTools.ts'
import { registered } from '../../registered.ts'
import { traced } from '../../traced.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'

interface Execution {
  readonly name: string
  readonly arguments: unknown
  readonly callId: string
  readonly agent?: object
  readonly parent: symbol
  readonly signal: AbortSignal
}

type Outcome =
  | { readonly isError: false; readonly value: McpResult }
  | { readonly isError: true; readonly error: { message: string } }

interface Injected {
  readonly tools: {
    schemas(agent?: object): readonly { readonly name: string }[]
    execute(execution: Execution): Promise<Outcome>
  }
}

const MOST_NAMED = 30

const make = (ctx: CordisContext<Injected>): Layer.Layer<McpTools> =>
  Layer.scoped(
    McpTools,
    Effect.gen(function* () {
      // The host reports a policy's refusal as any other error. Only a call that was let through reaches this event.
      const attempts = new Map<string, { isDispatched: boolean }>()
      yield* registered(() =>
        ctx.on('tools/execute', ({ callId }: Execution, next: () => Promise<unknown>) => {
          const attempt = attempts.get(callId)
          if (attempt) attempt.isDispatched = true
          return next()
        }),
      )

      async function call({ chat, name, args }: McpCall, signal: AbortSignal): Promise<McpResult> {
        // A chat that is only on disk has no agent. It gets the tools that all chats share.
        const agent = (ctx.get('agents') as { get(id: string): object | undefined } | undefined)?.get(chat)
        const names = ctx.tools.schemas(agent).flatMap(tool => (tool.name.startsWith(MCP_PREFIX) ? tool.name : []))
        if (!names.includes(name)) {
          const known = names.length > 0 ? `It has ${names.slice(0, MOST_NAMED).join(', ')}.` : 'It has none.'
          throw new McpError({ code: 'TOOL_NOT_FOUND', denied: false, message: `This chat has no MCP tool ${name}. ${known}` })
        }
        const callId = `card-${crypto.randomUUID()}`
        const attempt = { isDispatched: false }
        attempts.set(callId, attempt)
        // With a parent it is a program's call, not the model's own: code mode accepts it, and its result is not cut short.
        const execution = { name, arguments: args, callId, agent, parent: Symbol('card'), signal }
        const outcome = await ctx.tools.execute(execution).finally(() => attempts.delete(callId))
        if (!outcome.isError) return outcome.value
        const code = attempt.isDispatched ? 'TOOL_FAILED' : 'TOOL_REFUSED'
        throw new McpError({ code, denied: !attempt.isDispatched, message: outcome.error.message })
      }

      return traced(McpTools, {
        call: request =>
          hostCall(
            signal => call(request, signal),
            ({ message, cause }) =>
              cause instanceof McpError ? cause : new McpError({ code: 'TOOL_FAILED', message, cause, denied: false }),
          ),
      })
    }),
  )

export const layer: HostLayer = optional(McpTools, ['tools'], make)
