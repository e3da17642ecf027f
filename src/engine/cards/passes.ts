// A pass lets one frame of a card make calls with effects that the reader has not prompted, such as a write in a mount effect.
// A card gets one when it has just been written. Used passes are remembered in the browser, so a reload or a second tab
// does not use the same one again.
import { createStore, type Store } from '../../utils/store.ts'
import { recall, remember } from '../remember.ts'

/** How long a card that was written while the page was open still counts as just written, if it has not been seen. */
export const JUST_NOW_MS = 300_000

const STORAGE_NAME = 'passes'
const MOST_REMEMBERED = 300

export interface Passes {
  /** Changes with each `grant`. */
  readonly granted: Store<unknown>
  /** `names` say which writing of the card it is for. The pass is void if one of them has been used. With none it always holds. */
  readonly grant: (...names: string[]) => void
  /** Uses up all that were granted, and says whether one of them held. */
  readonly take: () => boolean
}

export function createPasses(): Passes {
  const granted = createStore<readonly (readonly string[])[]>([])
  /** For when the browser's storage is blocked. */
  const usedHere = new Set<string>()
  return {
    granted,
    grant: (...names) => granted.set([...granted.get(), names]),
    take() {
      const passes = granted.get()
      if (passes.length === 0) return false
      const used = new Set([...recall<string[]>(STORAGE_NAME, [], Array.from), ...usedHere])
      const holds = passes.some(names => !names.some(name => used.has(name)))
      for (const name of passes.flat()) for (const set of [used, usedHere]) set.add(name)
      remember(STORAGE_NAME, [...used].slice(-MOST_REMEMBERED))
      granted.set([])
      return holds
    },
  }
}
