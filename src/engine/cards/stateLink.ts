// The page's copy of one persisted store, shared by the frames that use it.
// A key's value is the newest of: written here and not yet seen back, else what the node half last sent.
import { type Call, DISCONNECTED } from '../../contract/call.ts'
import { type Changes, type StoreRef, WatchState, WriteState } from '../../contract/calls/state.ts'
import { asFailure } from '../../contract/errors.ts'
import { createStore, type Store } from '../../utils/store.ts'
import { keepWatching } from '../transport/keepWatching.ts'

export interface StateLink {
  /** Settles once the store has been read, or cannot be. */
  readonly ready: Promise<void>
  readonly entries: () => Changes
  readonly write: (changes: Changes, byReader: boolean) => void
  readonly subscribe: (listener: (changes: Changes) => void) => () => void
  /** Why some values are only in this page. */
  readonly problem: Store<string | undefined>
  /** Some of those may yet be stored. */
  readonly hasUnsent: () => boolean
}

interface Write {
  readonly value: string | null
  readonly byReader: boolean
  /** The revision that holds it, once the node half has answered. */
  revision?: number
  /** It was refused, and waits for a write that succeeds. */
  refused?: boolean
  /** It was refused once, so it goes alone, and cannot have others refused with it. */
  alone?: boolean
}

export function linkState(call: Call, store: StoreRef, signal: AbortSignal): StateLink {
  const confirmed = new Map<string, string | null>()
  const local = new Map<string, Write>()
  const listeners = new Set<(changes: Changes) => void>()
  const problem = createStore<string | undefined>(undefined)
  let seen = -1
  let watching = false
  /** The store could not be read, so cards started without it. What they write must not replace what is kept. */
  let blind = false
  let writing = false
  let markReady = (): void => {}
  const ready = new Promise<void>(resolve => (markReady = resolve))

  const valueOf = (key: string): string | null => (local.has(key) ? local.get(key)!.value : (confirmed.get(key) ?? null))
  const current = (keys: Iterable<string>): Changes => Array.from(keys, key => [key, valueOf(key)])

  function publish(keys: Set<string>): void {
    for (const [key, write] of local) {
      if (write.revision === undefined || write.revision > seen) continue
      local.delete(key)
      keys.add(key)
    }
    if (keys.size > 0) listeners.forEach(listener => listener(current(keys)))
  }

  function onPiece({ revision, changes }: { readonly revision: number; readonly changes: Changes }): void {
    const keys = new Set(watching ? [] : confirmed.keys())
    if (!watching) confirmed.clear()
    watching = true
    for (const [key, value] of changes) {
      keys.add(key)
      if (value === null) confirmed.delete(key)
      else confirmed.set(key, value)
    }
    seen = revision
    if (blind) {
      blind = false
      for (const key of confirmed.keys()) local.delete(key)
      problem.set(undefined)
      void flush()
    }
    markReady()
    publish(keys)
  }

  // While the host is away, a card waits.
  function onFailure(error: unknown): void {
    watching = false
    const { code, message } = asFailure(error)
    if (code === DISCONNECTED || seen >= 0) return
    blind = true
    problem.set(message)
    markReady()
  }

  async function send(writes: readonly [string, Write][]): Promise<void> {
    const changes: Changes = writes.map(([key, write]) => [key, write.value])
    try {
      const { revision } = await call(WriteState, { store, changes, byReader: writes[0]![1].byReader })
      for (const [, write] of writes) write.revision = revision
      // Whatever was in the way may be gone now.
      for (const write of local.values()) write.refused = false
      if ([...local.values()].every(write => write.revision !== undefined)) problem.set(undefined)
      publish(new Set())
    } catch (error) {
      const failure = asFailure(error)
      problem.set(failure.message)
      if (failure.code === DISCONNECTED && !signal.aborted) await new Promise(resolve => setTimeout(resolve, 1000))
      else for (const [, write] of writes) write.refused = write.alone = true
    }
  }

  async function flush(): Promise<void> {
    if (writing || blind) return
    writing = true
    for (;;) {
      const unsent = [...local].filter(([, write]) => write.revision === undefined && !write.refused)
      const [first] = unsent
      if (!first) break
      await send(first[1].alone ? [first] : unsent.filter(([, write]) => !write.alone && write.byReader === first[1].byReader))
    }
    writing = false
  }

  signal.addEventListener('abort', keepWatching(call, WatchState, { store }, { onPiece, onFailure }))

  return {
    ready,
    problem,
    hasUnsent: () => !blind && [...local.values()].some(write => write.revision === undefined),
    entries: () => current(new Set([...confirmed.keys(), ...local.keys()])).filter(([, value]) => value !== null),
    write(changes, byReader) {
      for (const [key, value] of changes) {
        const before = local.get(key)
        local.set(key, { value, byReader: byReader || (before?.byReader === true && before.revision === undefined) })
      }
      publish(new Set(changes.map(([key]) => key)))
      void flush()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}

/** One link for each store, open while anything holds it or it has values to store, and no longer than `end`. */
export function shareLinks(call: Call, end: AbortSignal): (store: StoreRef, until: AbortSignal) => StateLink {
  const open = new Map<string, (until: AbortSignal) => StateLink>()

  function share(key: string, store: StoreRef): (until: AbortSignal) => StateLink {
    const stop = new AbortController()
    const link = linkState(call, store, stop.signal)
    let holders = 0
    function release(): void {
      if (holders > 0 || link.hasUnsent() || stop.signal.aborted) return
      open.delete(key)
      stop.abort()
    }
    link.subscribe(release)
    end.addEventListener('abort', () => stop.abort(), stop)
    return until => {
      holders++
      until.addEventListener('abort', () => {
        holders--
        release()
      })
      return link
    }
  }

  return (store, until) => {
    const key = JSON.stringify([store.chat, store.canvas])
    if (!open.has(key)) open.set(key, share(key, store))
    return open.get(key)!(until)
  }
}
