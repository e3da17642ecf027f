// Runs the tools that the page loads into the frame on demand, and keeps what they cannot find out afterwards.
import type { Ask } from '../../contract/bridge.ts'
import { type FrameAccess, type FrameTool, type FrameToolName, TOOL_EXPORTS } from '../../contract/frameTools.ts'
import type { Fault } from '../../contract/source.ts'
import type { Post } from '../port.ts'
import { reveal } from '../scrolling/chat.ts'
import { sitesOf } from './sites.ts'
import { swallow } from './swallow.ts'

const LEVELS = ['log', 'info', 'debug', 'warn', 'error'] as const
const MOST_LOGGED = 60
const MOST_PASSWORD_FIELDS = 50
const PASSWORD = 'input:is([type=password], [autocomplete$=-password], [autocomplete=one-time-code])'

const INPUT_EVENTS = `pointerdown pointerup pointermove pointerover pointerout pointercancel mousedown mouseup mousemove mouseover
  mouseout click dblclick auxclick contextmenu dragstart keydown keyup touchstart touchmove touchend`.split(/\s+/)

export interface ToolHost {
  readonly answer: (message: Ask) => Promise<void>
  readonly holdInput: (on: boolean) => void
  readonly noteFault: (fault: Fault) => void
  /** A program is about to run. If it starts a new version of the card, what the last one logged and threw is forgotten. */
  readonly beginProgram: (complete: boolean) => void
}

/** A WebGL canvas is blank once it has been shown, unless it keeps its buffer. It would be missing from every picture. */
function keepDrawingBuffers(): void {
  const { prototype } = HTMLCanvasElement
  const getContext = prototype.getContext as (type: string, options?: object) => unknown
  function keeping(this: HTMLCanvasElement, type: string, options?: object): unknown {
    return getContext.call(this, type, /webgl/.test(type) ? { ...options, preserveDrawingBuffer: true } : options)
  }
  Object.assign(prototype, { getContext: keeping })
}

/** Call it before anything else listens on the window, so that an interceptor comes first. */
export function createToolHost(post: Post, isScratch = false): ToolHost {
  const tools = new Map<FrameToolName, (request: never) => unknown>()
  const logged: [string, unknown[]][] = []
  const faults: Fault[] = []
  const typedPasswords = new Set<HTMLInputElement>()
  let interceptor: ((event: Event) => void) | undefined
  let held: Event[] | undefined
  let wasComplete = false

  for (const level of LEVELS) {
    const write = console[level]
    console[level] = (...args: unknown[]) => {
      if (logged.push([level, args]) > MOST_LOGGED) logged.shift()
      if (!isScratch) write(...args)
    }
  }

  function onInput(event: Event): void {
    if (!held || !event.isTrusted) return interceptor?.(event)
    swallow(event)
    held.push(event)
  }
  // A touch listener that is not passive would make scrolling wait for the card.
  for (const type of INPUT_EVENTS) addEventListener(type, onInput, { capture: true, passive: type.startsWith('touch') })

  // "Show password" turns the field into a text field, so it is noted while it is still known for what it is.
  function notePasswordFields(): void {
    for (const field of document.querySelectorAll<HTMLInputElement>(PASSWORD)) typedPasswords.add(field)
    for (const field of typedPasswords) if (typedPasswords.size > MOST_PASSWORD_FIELDS) typedPasswords.delete(field)
  }
  for (const type of ['input', 'pointerdown', 'click']) addEventListener(type, notePasswordFields, true)
  keepDrawingBuffers()

  const access: FrameAccess = {
    sitesOf,
    reveal,
    logged: () => logged,
    faults: () => faults,
    passwordFields: () => [...new Set([...typedPasswords, ...document.querySelectorAll<HTMLInputElement>(PASSWORD)])],
    intercept(handler) {
      const early = held ?? []
      held = undefined
      interceptor = handler
      for (const event of early) interceptor?.(event)
    },
  }

  function load(name: FrameToolName, script: string): void {
    const exports = new Function(`${script}\nreturn ${TOOL_EXPORTS}\n//# sourceURL=dsh-live-ui-${name}.js`)()
    tools.set(name, (exports.default as FrameTool<FrameToolName>)(access))
  }

  return {
    async answer({ id, tool, script, request }) {
      try {
        if (script !== undefined) load(tool, script)
        post({ type: 'answer', id, value: await tools.get(tool)!(request as never) })
      } catch (error) {
        post({ type: 'answer', id, value: undefined, error: error instanceof Error ? error.message : String(error) })
      }
    },
    holdInput: on => void (held = on ? [] : undefined),
    noteFault: fault => void faults.push(fault),
    beginProgram(complete) {
      if (wasComplete) logged.length = faults.length = 0
      wasComplete = complete
    },
  }
}
