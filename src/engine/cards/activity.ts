// What a card has read, written, run and asked: the record behind its Activity view. It lasts as long as the page.
import type { Failure } from '../../contract/errors.ts'
import type { CallInfo } from '../../contract/offers.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'

const MOST_ENTRIES = 200
const MOST_DETAIL = 2000

export interface ActivityKind extends Pick<CallInfo, 'effect' | 'label' | 'subject'> {
  /** The call's name, or `open` for a link. */
  readonly kind: string
}

export interface ActivityEntry extends ActivityKind {
  readonly id: number
  readonly at: number
  /** The path, command, prompt, query, message or address. */
  readonly detail: string
  readonly status: 'waiting' | 'paused' | 'running' | 'done' | 'denied' | 'failed' | 'cancelled'
  readonly reason?: string
}

export type Progress = (status: ActivityEntry['status'] | Failure) => void

/** What became of the last message or answer that a card tried to send. */
export interface LastMessage {
  readonly state: 'queued' | 'sent' | 'withdrawn' | 'failed'
  readonly text?: string
  readonly data?: string
  readonly reason?: string
}

export interface Activity extends Store<readonly ActivityEntry[]> {
  readonly lastMessage: WritableStore<LastMessage | undefined>
  /** Why the reader's click has come to nothing, in their language. It stands under the card until they dismiss it. */
  readonly notice: WritableStore<string | undefined>
  readonly begin: (kind: ActivityKind, detail: string) => Progress
  /** Every path that the card has asked to read, however long ago, and whether as a folder. An export takes these along. */
  readonly paths: ReadonlyMap<string, 'file' | 'folder'>
}

const isRead = (entry: ActivityEntry): boolean => entry.effect === 'read'

export function createActivity(): Activity {
  const entries = createStore<readonly ActivityEntry[]>([])
  const paths = new Map<string, 'file' | 'folder'>()
  let lastId = 0
  return {
    ...entries,
    paths,
    lastMessage: createStore<LastMessage | undefined>(undefined),
    notice: createStore<string | undefined>(undefined),
    begin({ kind, effect, label, subject }, detail) {
      const id = ++lastId
      const readsPath = effect === 'read' && subject === 'path'
      if (readsPath) paths.set(detail, kind === 'readdir' ? 'folder' : 'file')
      // A large file is read in many pieces, and a live one again and again. Only the last of those is listed.
      const isRepeated = (entry: ActivityEntry): boolean => readsPath && entry.label.en === label.en && entry.detail === detail
      const all = [
        ...entries.get().filter(entry => !isRepeated(entry)),
        { id, at: Date.now(), kind, effect, label, detail: detail.slice(0, MOST_DETAIL), status: 'waiting' as const },
      ]
      // Reads go first, so that a burst of them cannot push a command out of sight.
      if (all.length > MOST_ENTRIES) all.splice(Math.max(0, all.slice(0, -1).findIndex(isRead)), 1)
      entries.set(all)
      return outcome => {
        const change: Partial<ActivityEntry> =
          typeof outcome === 'string'
            ? { status: outcome }
            : { status: outcome.denied ? 'denied' : 'failed', reason: outcome.message }
        entries.set(entries.get().map(entry => (entry.id === id ? { ...entry, ...change } : entry)))
      }
    },
  }
}
