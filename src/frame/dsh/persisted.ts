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
  /** As `get`, but a program that is loading sees what a card loaded whole would: nothing that earlier prefixes wrote. */
  readonly getOnLoad: Entries['get']
  readonly beginProgram: () => void
  /** The whole card is on screen. What its prefixes wrote, and it did not write again, is now stored. */
  readonly complete: () => void
  /** Counts programs, so that an initial value is worked out again by each. */
  readonly epoch: () => number
  /** A whole card has been on screen in this frame. */
  readonly isWhole: () => boolean
}

export function createPersisted(post: Post, reader: Reader, initial: Changes): Persisted {
  const values = new Map(initial)
  /** What prefixes wrote unprompted. It may hold half of their data, so it stays in the frame. */
  const provisional = new Map<string, { readonly value: string | null; readonly epoch: number }>()
  const used = new Set<string>()
  const listeners = new Set<() => void>()
  /** For each key that this frame wrote, the number of the message that carries it. Older news of that key is stale. */
  const writtenIn = new Map<string, number>()
  const batch = new Map<string, string | null>()
  let byReader = false
  let sent = 0
  let resting = false
  let epoch = 0
  let whole = false

  const notify = (): void => listeners.forEach(listener => listener())
  const peek = (key: string): string | undefined =>
    (provisional.has(key) ? provisional.get(key)!.value : values.get(key)) ?? undefined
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

  function store(key: string, value: string | null): void {
    provisional.delete(key)
    if (value === (values.get(key) ?? null)) return
    values.set(key, value)
    if (!resting && batch.size === 0) queueMicrotask(flush)
    batch.set(key, value)
    writtenIn.set(key, sent + 1)
    byReader ||= reader.prompted()
  }

  function get(key: string): string | undefined {
    use(key)
    return peek(key)
  }

  return {
    keys,
    get,
    getOnLoad: key =>
      reader.isLoading() && (provisional.get(key)?.epoch ?? epoch) < epoch ? (values.get(key) ?? undefined) : get(key),
    epoch: () => epoch,
    isWhole: () => whole,
    set(key, value) {
      const before = get(key) ?? null
      if (value !== null) refusePastLimit(key, value)
      if (reader.isRehearsal()) provisional.set(key, { value, epoch })
      else store(key, value)
      if (value !== before) notify()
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
    beginProgram: () => void epoch++,
    complete() {
      whole = true
      provisional.forEach(({ value }, key) => store(key, value))
    },
  }
}
