// The frame's copy of the persisted store. Reads are synchronous. Writes show at once, and then go to the page.
import type { Changes, Edit } from '../../contract/calls/state.ts'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import type { Reader } from '../page/reader.ts'
import type { Entries } from '../page/storage.ts'
import type { Post } from '../port.ts'
import { currentOwner } from '../runtime/Owner.ts'

/** A card that writes on every animation frame costs the page one message in this time. The reader's own changes never wait. */
const BATCH_MS = 20

export interface Persisted extends Entries {
  /** `initial` is the text that the card showed while the key had no value. Two tabs that both start from it can be merged. */
  readonly set: (key: string, value: string | null, initial?: string | null) => void
  readonly subscribe: (listener: () => void) => () => void
  readonly receive: (changes: Changes, received: number) => void
  /** As `get`, but a program that is loading sees what a card loaded whole would: nothing that earlier prefixes wrote. */
  readonly getOnLoad: Entries['get']
  readonly beginProgram: () => void
  /** The whole card is on screen. What its prefixes wrote, and it did not write again, is now stored. */
  readonly complete: () => void
  /** Counts programs, so that each works out an initial value again. */
  readonly epoch: () => number
  /** A whole card has been on screen in this frame. */
  readonly isWhole: () => boolean
}

export function createPersisted(post: Post, reader: Reader, stored: Changes): Persisted {
  const values = new Map(stored)
  /** What a card that is still streaming wrote by itself. It may hold half of the card's data, so it stays in the frame. */
  const provisional = new Map<string, { readonly value: string | null; readonly epoch: number }>()
  /** The value that the card last read or wrote. One that read a list once, at its start, has not seen another tab's additions. */
  const lastSeen = new Map<string, string | null>()
  const used = new Set<string>()
  const listeners = new Set<() => void>()
  /** For each key that this frame wrote, the number of the message that carries it. Older news of that key is stale. */
  const writtenIn = new Map<string, number>()
  const batch = new Map<string, Edit>()
  let sent = 0
  let sentAt = -BATCH_MS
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
    if (batch.size === 0) return
    sent++
    sentAt = performance.now()
    post({ type: 'store', edits: [...batch.values()] })
    batch.clear()
  }

  function refusePastLimit(key: string, value: string): void {
    // UTF-8 takes at most three bytes for one UTF-16 unit, so most values need no count.
    if ((key.length + value.length) * 3 <= LIMITS.storeBytes || byteLength(key + value) <= LIMITS.storeBytes) return
    throw new DOMException(`This value is too large to save. The limit is ${megabytes(LIMITS.storeBytes)}.`, 'QuotaExceededError')
  }

  function store(key: string, value: string | null, initial: string | null = null): void {
    const current = values.get(key) ?? null
    const base = batch.has(key) ? batch.get(key)!.base : ((lastSeen.has(key) ? lastSeen.get(key) : current) ?? initial)
    provisional.delete(key)
    lastSeen.set(key, value)
    if (value === current) return
    values.set(key, value)
    // React may run an effect for a timer's update in the same pass as for a click, so an effect's write is never surely the reader's.
    const cause = reader.cause() === 'reader' && currentOwner() ? 'delayed' : reader.cause()
    if (cause !== 'card' || performance.now() - sentAt >= BATCH_MS) queueMicrotask(flush)
    else if (batch.size === 0) setTimeout(flush, BATCH_MS)
    batch.set(key, { key, value, base, cause })
    writtenIn.set(key, sent + 1)
  }

  function get(key: string): string | undefined {
    use(key)
    if (!provisional.has(key)) lastSeen.set(key, values.get(key) ?? null)
    return peek(key)
  }

  /** A card that takes the new value from the event has seen it. */
  function announce(key: string, oldValue: string | null, newValue: string | null): void {
    const event = new StorageEvent('storage', { key, oldValue })
    dispatchEvent(Object.defineProperty(event, 'newValue', { get: () => (lastSeen.set(key, newValue), newValue) }))
  }

  return {
    keys,
    peek,
    get,
    getOnLoad: key =>
      reader.isLoading() && (provisional.get(key)?.epoch ?? epoch) < epoch ? (values.get(key) ?? undefined) : get(key),
    epoch: () => epoch,
    isWhole: () => whole,
    set(key, value, initial) {
      use(key)
      const before = peek(key) ?? null
      if (value !== null) refusePastLimit(key, value)
      if (reader.isRehearsal()) provisional.set(key, { value, epoch })
      else store(key, value, initial)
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
        // What the card stores in answer to this is not something that the reader did here.
        if (used.has(key)) reader.resetCause()
        values.set(key, newValue)
        announce(key, oldValue, newValue)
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
