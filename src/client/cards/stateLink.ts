// The page's copy of one persisted store, shared by the frames that use it.
// A key's value is the newest of: written here and not yet seen back, else what the node half last sent.
import { type Call, DISCONNECTED } from '../../contract/call.ts'
import { type Changes, type StoreRef, WatchState, WriteState } from '../../contract/calls/state.ts'
import { asFailure } from '../../contract/errors.ts'
import { createStore, type Store } from '../../contract/store.ts'
import { keepWatching } from '../transport/keepWatching.ts'

export interface StateLink {
  /** Settles once the store has been read, or cannot be. */
  readonly ready: Promise<void>
  readonly entries: () => Changes
  readonly write: (changes: Changes, byReader: boolean) => void
  readonly subscribe: (listener: (changes: Changes) => void) => () => void
  /** Why some values are only in this page. */
  readonly problem: Store<string | undefined>
}

interface Write {
  readonly value: string | null
  readonly byReader: boolean
  /** The revision that holds it, once the node half has answered. */
  revision?: number
  /** It was refused, and waits for a write that succeeds. */
  refused?: boolean
}

/** A write that is under way when `signal` aborts is still finished. */
export function linkState(call: Call, store: StoreRef, signal: AbortSignal): StateLink {
  const confirmed = new Map<string, string | null>()
  const local = new Map<string, Write>()
  const listeners = new Set<(changes: Changes) => void>()
  const problem = createStore<string | undefined>(undefined)
  let seen = -1
  let watching = false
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
    markReady()
    publish(keys)
  }

  // While the host is away, a card waits: starting with an empty store would let it overwrite what is kept.
  function onFailure(error: unknown): void {
    watching = false
    if (asFailure(error).code !== DISCONNECTED) markReady()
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
      else for (const [, write] of writes) write.refused = true
    }
  }

  async function flush(): Promise<void> {
    if (writing) return
    writing = true
    for (;;) {
      const unsent = [...local].filter(([, write]) => write.revision === undefined && !write.refused)
      if (unsent.length === 0) break
      await send(unsent.filter(([, write]) => write.byReader === unsent[0]![1].byReader))
    }
    writing = false
  }

  signal.addEventListener('abort', keepWatching(call, WatchState, { store }, { onPiece, onFailure }))

  return {
    ready,
    problem,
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

/** One link for each store, open while anything holds it. */
export function shareLinks(call: Call): (store: StoreRef, until: AbortSignal) => StateLink {
  const open = new Map<string, { readonly link: StateLink; readonly stop: AbortController; holders: number }>()
  return (store, until) => {
    const key = JSON.stringify([store.chat, store.canvas])
    const stop = new AbortController()
    const shared = open.get(key) ?? { link: linkState(call, store, stop.signal), stop, holders: 0 }
    open.set(key, shared)
    shared.holders++
    until.addEventListener('abort', () => {
      if (--shared.holders > 0) return
      open.delete(key)
      shared.stop.abort()
    })
    return shared.link
  }
}
