// A fake of ModelTools, through which a test calls a tool as the model would.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as FiberSet from 'effect/FiberSet'
import { type ModelTools, type ToolAnswer, type ToolCaller, ToolFailed } from '../../services/host/ModelTools.ts'
import { callTool, parametersOf } from '../toolCall.ts'

export interface OfferedTool {
  readonly description: string
  /** Its JSON Schema. */
  readonly parameters: object
  readonly call: (args: unknown, caller: ToolCaller) => Effect.Effect<ToolAnswer, ToolFailed>
}

export interface FakeModelTools extends Context.Tag.Service<ModelTools> {
  readonly offered: ReadonlyMap<string, OfferedTool>
  /** By default the caller is the first chat, with a reader and a model that takes no images. Interrupting it is Stop. */
  readonly call: (name: string, args: unknown, caller?: Partial<ToolCaller>) => Effect.Effect<ToolAnswer, ToolFailed>
}

export function fakeModelTools(chat: string): FakeModelTools {
  const offered = new Map<string, OfferedTool>()
  let calls = 0
  return {
    offered,
    register: tool =>
      Effect.gen(function* () {
        if (offered.has(tool.name)) return yield* Effect.dieMessage(`"${tool.name}" is already registered`)
        const running = yield* FiberSet.make()
        const call: OfferedTool['call'] = (args, caller) =>
          Effect.acquireUseRelease(
            FiberSet.run(running, Effect.interruptible(Effect.exit(callTool(tool, args, caller)))),
            fiber => Effect.flatten(Fiber.join(fiber)),
            Fiber.interrupt,
          )
        offered.set(tool.name, { description: tool.description, parameters: parametersOf(tool), call })
        yield* Effect.addFinalizer(() => Effect.sync(() => offered.delete(tool.name)))
      }),
    call: (name, args, caller) =>
      Effect.suspend(
        () =>
          offered.get(name)?.call(args, { chat, call: `call-${++calls}`, delegated: false, takesPictures: false, ...caller }) ??
          new ToolFailed({ message: `There is no tool named ${name}.` }),
      ),
  }
}
