// The second way to draw cards: the fence slot that dsh has from 0.2.2. It sees only proper Markdown fences, fires in reasoning
// and tool details too, and names no turn or step, so the rest is read from the DOM around it.
import { type ComponentType, type ReactNode, useContext, useLayoutEffect, useRef, useState } from 'react'
import { CARD_LANGUAGE, PATCH_LANGUAGE } from '../../../markdown/fences.ts'
import type { Reply, ReplyProps, SlotEntry } from '../../../services/page/Slots.ts'
import { Boundary } from '../../Boundary.ts'
import { ReplyContext } from '../../ReplyContext.ts'
import { InWrappedRow } from './replyRow.tsx'

export const FENCE_ENTRY: SlotEntry = { name: 'conversation.chat.markdown.fence', key: 'ui4a', id: 'dsh-live-ui' }

export interface FenceProps {
  readonly sessionId: string
  readonly code: string
  /** The first word of the info string, and the rest of it. */
  readonly lang?: string
  readonly meta?: string
  /** Of the whole message. */
  readonly streaming?: boolean
  /** The plain code block. */
  readonly children: ReactNode
}

/** The row of the model's answer that holds this element. Reasoning is no part of the answer. */
export const answerRowOf = (element: Element): HTMLElement | null =>
  element.closest('[data-chat-group-part=reasoning], [data-variant=think]')
    ? null
    : element.closest<HTMLElement>('[data-chat-flow-kind=assistant-step]')

type Place = Pick<Reply, 'turn' | 'step' | 'cardsBefore'>

function placeOf(fence: Element): Place | undefined {
  const row = answerRowOf(fence)
  const numbers = /(\d+):(\d+)$/.exec(row?.dataset.chatFlowKey ?? '')
  if (!row || !numbers) return undefined
  const cardsBefore = [...row.querySelectorAll('[data-live-ui-fence]')].indexOf(fence)
  return { turn: Number(numbers[1]), step: Number(numbers[2]), cardsBefore }
}

const NoProse = (): null => null

export function fenceLayer(Draw: ComponentType<ReplyProps>): ComponentType<FenceProps> {
  function Fence({ sessionId, code, lang, meta, streaming, children }: FenceProps): ReactNode {
    const element = useRef<HTMLDivElement>(null)
    const [place, setPlace] = useState<Place>()
    useLayoutEffect(() => setPlace(placeOf(element.current!)), [])
    const marks = '~'.repeat(64)
    // The slot's key is `ui4a` for both languages, so a patch is known by its first marker too.
    const isPatch = lang?.toLowerCase() === PATCH_LANGUAGE || /^\s*<{5}/.test(code)
    const id = /(?:^|\s)id=(?:"[^"]*"|'[^']*'|[^\s"'`]*)/i.exec(meta ?? '')?.[0] ?? ''
    const blocks = [{ kind: 'text', text: `${marks}${isPatch ? PATCH_LANGUAGE : CARD_LANGUAGE} ${id}\n${code}` }] as const
    const reply: Reply | undefined = place && { ...place, chat: sessionId, phase: streaming ? 'streaming' : 'complete', blocks }
    return (
      <div ref={element} data-live-ui-fence>
        {reply ? (
          <Boundary fallback={children}>
            <ReplyContext.Provider value={reply}>
              <Draw reply={reply} Run={NoProse}>
                {children}
              </Draw>
            </ReplyContext.Provider>
          </Boundary>
        ) : (
          children
        )}
      </div>
    )
  }

  return function FenceLayer(props: FenceProps): ReactNode {
    return useContext(InWrappedRow) ? props.children : <Fence {...props} />
  }
}
