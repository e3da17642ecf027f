// The frame's copy of the persisted store. Reads are synchronous; writes show at once and go to the page in batches.
import type { Changes } from '../../contract/calls/state.ts'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import type { Reader } from '../page/reader.ts'
import type { Entries } from '../page/storage.ts'
import type { Post } from '../port.ts'

/** A card that writes on every animation frame costs the page one message in this time. */
const BATCH_MS = 20

export interface Persisted extends Entries {
  readonly subscribe: (listener: () => void) => () => void
  readonly receive: (changes: Changes, received: number) => void
  /** A new program is about to run. What earlier prefixes wrote unprompted is forgotten: it may hold half of their data. */
  readonly begin: (complete: boolean) => void
  /** Counts programs, so that an initial value is worked out again by each. */
  readonly epoch: () => number
}

export function createPersisted(post: Post, reader: Reader, initial: Changes): Persisted {
  const values = new Map(initial)
  const provisional = new Map<string, string | null>()
  const used = new Set<string>()
  const listeners = new Set<() => void>()
  /** For each key that this frame wrote, the number of the message that carries it. Older news of that key is stale. */
  const writtenIn = new Map<string, number>()
  const batch = new Map<string, string | null>()
  let byReader = false
  let sent = 0
  let resting = false
  let streaming = true
  let epoch = 0

  const notify = (): void => listeners.forEach(listener => listener())
  const peek = (key: string): string | undefined => (provisional.has(key) ? provisional.get(key) : values.get(key)) ?? undefined
  const keys = (): string[] => [...new Set([...values.keys(), ...provisional.keys()])].filter(key => peek(key) !== undefined)

  function use(key: string): void {
    if (used.has(key)) return
    used.add(key)
    post({ type: 'uses', key })
  }

  function flush(): void {
    resting = batch.size > 0
    if (!resting) return
    sent++
    post({ type: 'store', changes: [...batch], byReader })
    batch.clear()
    byReader = false
    setTimeout(flush, BATCH_MS)
  }

  function refusePastLimit(key: string, value: string): void {
    // UTF-8 takes at most three bytes for one UTF-16 unit, so most values need no count.
    if ((key.length + value.length) * 3 <= LIMITS.storeBytes || byteLength(key + value) <= LIMITS.storeBytes) return
    throw new DOMException(
      `"${key}" was not stored: a store holds at most ${megabytes(LIMITS.storeBytes)}.`,
      'QuotaExceededError',
    )
  }

  return {
    keys,
    epoch: () => epoch,
    get(key) {
      use(key)
      return peek(key)
    },
    set(key, value) {
      use(key)
      if (value !== null) refusePastLimit(key, value)
      if (value === (peek(key) ?? null)) return
      if (streaming && !reader.prompted()) {
        provisional.set(key, value)
      } else {
        provisional.delete(key)
        values.set(key, value)
        if (!resting && batch.size === 0) queueMicrotask(flush)
        batch.set(key, value)
        writtenIn.set(key, sent + 1)
        byReader ||= reader.prompted()
      }
      notify()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    receive(changes, received) {
      for (const [key, newValue] of changes) {
        const oldValue = values.get(key) ?? null
        if ((writtenIn.get(key) ?? 0) > received || oldValue === newValue) continue
        values.set(key, newValue)
        dispatchEvent(new StorageEvent('storage', { key, oldValue, newValue }))
      }
      notify()
    },
    begin(complete) {
      epoch++
      streaming = !complete
      provisional.clear()
    },
  }
}
