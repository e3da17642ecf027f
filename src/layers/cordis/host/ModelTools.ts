// ModelTools over the host's tool registry.
import * as Cause from 'effect/Cause'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as FiberSet from 'effect/FiberSet'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { type ModelTool, ModelTools, type ToolAnswer, type ToolFailed } from '../../../services/host/ModelTools.ts'
import { registered } from '../../registered.ts'
import { callTool, parametersOf } from '../../toolCall.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type ModelUser, pictureBlock, takesPictures } from './pictures.ts'

interface Execution {
  readonly callId: string
  readonly signal: AbortSignal
  readonly agent?: ModelUser & { readonly session: { readonly id: string; readonly header: { readonly origin?: string } } }
}

/** What a call gives. In code mode the model's program gets this, and the host attaches the picture after the run. */
interface Value {
  readonly text: string
  readonly picture?: object
}

const OUTPUT = {
  schema: { type: 'object', properties: { text: { type: 'string' }, picture: { type: 'object' } }, required: ['text'] },
  render: (_args: unknown, { text, picture }: Value): object[] => [{ type: 'text', text }, ...(picture ? [picture] : [])],
}

interface Injected {
  readonly tools: { register(definition: object): () => unknown }
}

const register = <Input>(ctx: CordisContext<Injected>, tool: ModelTool<Input>): Effect.Effect<void, never, Scope.Scope> =>
  Effect.gen(function* () {
    const fork = yield* FiberSet.makeRuntime<never>()

    async function execute(args: unknown, { agent, callId, signal }: Execution): Promise<Value> {
      if (!agent) throw new Error(`${tool.name} works only in a chat.`)
      const { id: chat, header } = agent.session
      const caller = {
        chat,
        call: callId,
        delegated: header.origin === 'subagent',
        takesPictures: await takesPictures(ctx, agent),
      }
      signal.throwIfAborted()
      // A tool may be registered where nothing can be interrupted, and its calls would inherit that.
      const fiber = fork(Effect.interruptible(Effect.exit(callTool(tool, args, caller))))
      const stop = (): void => fiber.unsafeInterruptAsFork(fiber.id())
      signal.addEventListener('abort', stop)
      const exit = Exit.flatten(
        await new Promise<Exit.Exit<Exit.Exit<ToolAnswer, ToolFailed>>>(resolve => fiber.addObserver(resolve)),
      )
      signal.removeEventListener('abort', stop)
      if (Exit.isInterrupted(exit)) throw new Error(`${tool.name} was stopped.`)
      if (Exit.isFailure(exit)) throw Cause.squash(exit.cause)
      const { text, picture } = exit.value
      return picture ? { text, picture: await pictureBlock(ctx, picture) } : { text }
    }

    const { name, description } = tool
    yield* registered(() => ctx.tools.register({ name, description, parameters: parametersOf(tool), output: OUTPUT, execute }))
  })

export const layer: HostLayer = optional(ModelTools, ['tools'], (ctx: CordisContext<Injected>) =>
  Layer.succeed(ModelTools, { register: tool => register(ctx, tool) }),
)
