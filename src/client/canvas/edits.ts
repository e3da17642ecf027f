// What the reader has typed in the source editor and not saved. It is kept in the browser, so a reload loses none of it.
import { forget, recall, remember } from '../../engine/remember.ts'
import { createStore, type Store } from '../../utils/store.ts'

/** The reader's text for one file, and the text on disk that it began from. */
export interface Edit {
  readonly base: string
  readonly text: string
}

export interface Edits {
  readonly get: (chat: string, file: string) => Edit | undefined
  readonly set: (chat: string, file: string, edit: Edit | undefined) => void
  /** Goes up with each `set`. */
  readonly revision: Store<number>
}

/** The editor turns CRLF into LF, which is no change of the reader's. */
export const isUnsaved = (edit: Edit | undefined): edit is Edit =>
  edit !== undefined && edit.text !== edit.base.replaceAll('\r\n', '\n')

const keyOf = (chat: string, file: string): string => `edit:${chat}/${file}`

function parse({ base, text }: Record<string, unknown>): Edit | undefined {
  return typeof base === 'string' && typeof text === 'string' ? { base, text } : undefined
}

export function createEdits(): Edits {
  const known = new Map<string, Edit | undefined>()
  const revision = createStore(0)
  /** Edits that the browser's storage refused. While there are any, leaving the page asks first. */
  const refused = new Set<string>()
  const warn = (event: Event): void => event.preventDefault()

  return {
    revision,
    get(chat, file) {
      const key = keyOf(chat, file)
      if (!known.has(key)) known.set(key, recall(key, undefined, parse))
      return known.get(key)
    },
    set(chat, file, edit) {
      const key = keyOf(chat, file)
      known.set(key, edit)
      refused.delete(key)
      if (!isUnsaved(edit)) forget(key)
      else if (!remember(key, edit)) refused.add(key)
      if (refused.size > 0) addEventListener('beforeunload', warn)
      else removeEventListener('beforeunload', warn)
      revision.set(revision.get() + 1)
    },
  }
}
