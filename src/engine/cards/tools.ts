// The page's end of a frame's tools: scripts that are sent into the frame with the first request that needs them.
import type { FromFrame, ToFrame } from '../../contract/bridge.ts'
import type { Call } from '../../contract/call.ts'
import { ReadFrameTool } from '../../contract/calls/assets.ts'
import type { FrameToolName, FrameToolRequests } from '../../contract/frameTools.ts'

type Answer = Extract<FromFrame, { type: 'answer' }>

export interface FrameTools {
  /** The answer is the frame's own word, which a card can forge. Rejects when the tool throws, or the frame ends. */
  readonly ask: <Name extends FrameToolName>(tool: Name, request: FrameToolRequests[Name]) => Promise<unknown>
  /** Keeps the reader's input from the card from this moment on, for a tool that will want it once it has loaded. */
  readonly holdInput: (on: boolean) => void
  readonly receive: (answer: Answer) => void
}

/** `started` resolves once the frame has been told to start. It ignores a request that comes before that. */
export function createFrameTools(
  call: Call,
  post: (message: ToFrame) => void,
  started: Promise<void>,
  signal: AbortSignal,
): FrameTools {
  const waiting = new Map<number, (answer: Omit<Answer, 'type' | 'id'>) => void>()
  const scripts = new Map<FrameToolName, Promise<string>>()
  const sent = new Set<FrameToolName>()
  let lastId = 0
  signal.addEventListener('abort', () => waiting.forEach(settle => settle({ value: undefined, error: 'The card was closed.' })))

  function scriptOf(name: FrameToolName): Promise<string> {
    if (!scripts.has(name)) {
      const script = call(ReadFrameTool, { name }, { signal })
      scripts.set(name, script)
      script.catch(() => scripts.delete(name))
    }
    return scripts.get(name)!
  }

  return {
    async ask(tool, request) {
      const [script] = await Promise.all([scriptOf(tool), started])
      signal.throwIfAborted()
      const id = ++lastId
      post({ type: 'ask', id, tool, request, script: sent.has(tool) ? undefined : script })
      sent.add(tool)
      const { value, error } = await new Promise<Omit<Answer, 'type' | 'id'>>(resolve => waiting.set(id, resolve))
      waiting.delete(id)
      if (error !== undefined) throw new Error(error)
      return value
    },
    holdInput: on => post({ type: 'holdInput', on }),
    receive: answer => waiting.get(answer.id)?.(answer),
  }
}
