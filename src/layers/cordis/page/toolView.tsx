// Reads the host's tool calls as a ToolCallView.
import { type ComponentType, type ReactNode, useLayoutEffect, useSyncExternalStore } from 'react'
import type { ToolCallProps } from '../../../services/page/Slots.ts'
import { createStore } from '../../../utils/store.ts'
import { Boundary } from '../../Boundary.ts'

interface HostCall {
  readonly callId: string
  readonly name?: string
  readonly argsRaw?: string
  /** Newer hosts have a row from a call's first token. They draw it again when what was read from `args` has grown. */
  readonly phase?: 'preparing' | 'start'
  readonly args?: { text(key: string): string | undefined }
  /** These are set once it has ended. */
  readonly content?: readonly { readonly text?: string }[]
  readonly isError?: boolean
  readonly call?: { readonly argsRaw: string } | null
}

export interface ToolRowProps {
  readonly sessionId: string
  readonly callId: string
  readonly block: HostCall
}

interface HostTurn {
  readonly status: string
  readonly steps: readonly {
    readonly data: { get(key: 'assistant-step'): { readonly status: string; readonly blocks: readonly HostCall[] } | undefined }
  }[]
}

export interface DockProps {
  readonly sessionId: string
  readonly session?: { readonly chat?: { readonly timeline?: { readonly turns: ReadonlyMap<number, HostTurn> } } }
}

/** As much of a string field as has arrived: `{"source": "a\nb\u00` gives "a", a line break and "b". */
export function stringSoFar(json: string, field: string): string {
  const body = new RegExp(String.raw`"${field}"\s*:\s*"((?:[^"\\]+|\\u[\da-fA-F]{4}|\\[^u])*)`).exec(json)?.[1] ?? ''
  try {
    return JSON.parse(`"${body}"`) as string
  } catch {
    return ''
  }
}

/** How often, and how many times, a fold is asked to open. It starts to listen a moment after it is drawn. */
const ASKING = { everyMs: 50, times: 20 } as const

/**
 * Newer hosts fold tool calls away with `hidden="until-found"`, and open a fold on the event by which a browser's Find does.
 * This opens each fold around the element, and again when the turn's end closes them, until the reader works a fold of that turn.
 */
function keepUnfolded(element: HTMLElement): () => void {
  const stop = new AbortController()
  const turnOf = (inner: Element): string | null | undefined => inner.closest('[data-chat-turn]')?.getAttribute('data-chat-turn')
  const around: HTMLElement[] = []
  for (let parent = element.parentElement; parent; parent = parent.parentElement) around.push(parent)

  function unfold(timesLeft: number): void {
    const folds = stop.signal.aborted ? [] : around.filter(parent => parent.getAttribute('hidden') === 'until-found')
    for (const fold of folds) fold.dispatchEvent(new Event('beforematch'))
    if (folds.length > 0 && timesLeft > 0) setTimeout(unfold, ASKING.everyMs, timesLeft - 1)
  }
  function onClick({ target }: Event): void {
    const toggle = (target as Element).closest('[aria-expanded]')
    if (toggle && !toggle.closest('[data-chat-call-id], .lui-reply') && turnOf(toggle) === turnOf(element)) stop.abort()
  }

  const observer = new MutationObserver(() => unfold(ASKING.times))
  for (const parent of around) observer.observe(parent, { attributeFilter: ['hidden'] })
  stop.signal.addEventListener('abort', () => observer.disconnect())
  document.addEventListener('click', onClick, { capture: true, signal: stop.signal })
  setTimeout(unfold, 0, ASKING.times)
  return () => stop.abort()
}

/** `Row` is for the tool's own view. `Draft` is for the dock over the composer, where a call streams until it has a row. */
export function toolViews(
  tool: string,
  field: string,
  View: ComponentType<ToolCallProps>,
): { readonly Row: ComponentType<ToolRowProps>; readonly Draft: ComponentType<DockProps> } {
  const hasRowsWhileWriting = createStore(false)

  function Row({ sessionId: chat, callId: call, block }: ToolRowProps): ReactNode {
    const isWriting = block.phase === 'preparing'
    useLayoutEffect(() => void (isWriting && hasRowsWhileWriting.set(true)), [isWriting])
    const text = block.args?.text(field) ?? stringSoFar(block.call?.argsRaw ?? block.argsRaw ?? '', field)
    const result = block.content && { text: block.content[0]?.text ?? '', failed: block.isError === true }
    return (
      <Boundary key={`${chat}/${call}`}>
        <View {...{ chat, call, text, isWriting, result, keepUnfolded }} />
      </Boundary>
    )
  }

  function Draft({ sessionId: chat, session }: DockProps): ReactNode {
    // A reply that holds only a tool call has no row and no `partial` yet, but its step has it.
    const turn = [...(session?.chat?.timeline?.turns.values() ?? [])].findLast(({ status }) => status === 'open')
    const reply = turn?.steps.at(-1)?.data.get('assistant-step')
    const block = reply?.status === 'running' && reply.blocks.findLast(({ name, argsRaw }) => name === tool && argsRaw)
    if (useSyncExternalStore(hasRowsWhileWriting.subscribe, hasRowsWhileWriting.get) || !block) return null
    return (
      <Boundary key={block.callId}>
        <View chat={chat} call={block.callId} text={stringSoFar(block.argsRaw!, field)} isWriting isDocked />
      </Boundary>
    )
  }

  return { Row, Draft }
}
