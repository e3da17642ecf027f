// Folds a session's events into turns.
import type { Reply, Turn } from '../../../services/host/Turns.ts'

export interface Block {
  readonly type: string
  readonly text?: string
}

export interface Message {
  readonly id: string
  readonly content: readonly Block[]
  readonly source: { readonly kind: string }
}

interface Chunk {
  readonly type: string
  readonly reason?: { readonly kind: string }
}

export type SessionEvent = { readonly seq: number } & (
  | { readonly type: 'turn/start'; readonly data: { readonly turn: number } }
  | { readonly type: 'turn/end'; readonly data: { readonly reason: { readonly kind: string } | null } }
  | { readonly type: 'user/message'; readonly data: Message }
  | { readonly type: 'assistant/chunk'; readonly data: { readonly chunk: Chunk } }
  | {
      readonly type: 'assistant/message'
      readonly data: {
        readonly step: number
        readonly message: Message
        readonly interrupted?: boolean
        /** Newer hosts keep the chunks here. Older ones log each as an event. */
        readonly stream?: readonly { readonly chunk?: Chunk }[]
      }
    }
)

/** A message's id is the one field of free text that every log format keeps and no host shows, so a notice's tag rides in it. */
const TAG_MARK = '#live-ui:'
export const noticeId = (tag?: string): string => crypto.randomUUID() + (tag === undefined ? '' : TAG_MARK + tag)
const tagsOf = ({ id }: Message): string[] => (id.includes(TAG_MARK) ? [id.slice(id.indexOf(TAG_MARK) + TAG_MARK.length)] : [])

export const isReaders = (message: Message): boolean => message.source.kind === 'user'
export const textsOf = (message: Message): string[] =>
  message.content.flatMap(block => (block.type === 'text' ? [block.text ?? ''] : []))

const hitTokenLimit = (chunk?: Chunk): boolean => chunk?.type === 'finish' && chunk.reason?.kind === 'max-tokens'

const END_STATES: Readonly<Record<string, Turn['state']>> = {
  completed: 'completed',
  'max-tokens': 'cut-off',
  aborted: 'stopped',
}

export class TurnLog {
  readonly turns: Turn[] = []
  private seq = -1
  private cutOff = false

  /** An event that was folded before is ignored. */
  add(event: SessionEvent): void {
    if (event.seq <= this.seq) return
    this.seq = event.seq
    switch (event.type) {
      case 'turn/start':
        this.turns.push({ turn: event.data.turn, byReader: false, tags: [], replies: [], state: 'running' })
        return
      case 'user/message':
        return this.amend(turn => ({
          byReader: turn.byReader || isReaders(event.data),
          tags: [...turn.tags, ...tagsOf(event.data)],
        }))
      case 'assistant/chunk':
        this.cutOff = hitTokenLimit(event.data.chunk)
        return
      case 'assistant/message': {
        const { step, message, interrupted = false, stream = [] } = event.data
        const unfinished = interrupted || this.cutOff || stream.some(record => hitTokenLimit(record.chunk))
        this.cutOff = false
        const reply: Reply = { step, texts: textsOf(message), unfinished }
        return this.amend(turn => ({ replies: [...turn.replies, reply] }))
      }
      case 'turn/end':
        return this.amend(() => ({ state: END_STATES[event.data.reason?.kind ?? ''] ?? 'failed' }))
    }
  }

  private amend(change: (turn: Turn) => Partial<Turn>): void {
    const turn = this.turns.pop()
    if (turn) this.turns.push({ ...turn, ...change(turn) })
  }
}
