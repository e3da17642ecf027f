// The page's copy of one persisted store, shared by the cards that use it.
// A write shows at once and stays pending until the host's copy has caught up. It names the value that it replaces, so the host
// refuses it if another tab was quicker. The two changes are then merged, and the result is sent.
import { type Call, DISCONNECTED } from '../../contract/call.ts'
import {
  AnswerSetAside,
  type Cause,
  type Changes,
  type Edit,
  type SetAside,
  type StatePiece,
  type StoreRef,
  WatchState,
  WriteState,
} from '../../contract/calls/state.ts'
import { asFailure, type Failure } from '../../contract/errors.ts'
import { createBackoff } from '../../utils/backoff.ts'
import { hashOrNull } from '../../utils/conflicts.ts'
import { createStore, type Store } from '../../utils/store.ts'
import { merge } from './merge.ts'

export interface StoreStatus {
  /** Why the store has not been read. Cards run without it, and nothing is sent until it has been. */
  readonly unread?: Failure
  /** Why some values are only in this page. */
  readonly unsaved?: Failure
  readonly setAside?: SetAside
}

/** A write that the host has not confirmed. It is plain data, so that it can be carried over a reload. */
export interface Unsent {
  readonly key: string
  value: string | null
  /** The value that it was made from, for a merge. */
  base: string | null
  /** The hash of the stored value that it replaces, or null for none. */
  expected: string | null
  /** The hashes of its earlier values that were sent with no answer yet. If the host holds one, that is no conflict. */
  unanswered: (string | null)[]
  cause: Cause
  card: string
}

interface Pending extends Unsent {
  /** The revision that holds it, once the host has answered. */
  revision?: number
  /** It has not changed since it was last sent. */
  sent?: boolean
  /** Why it waits for another try. */
  refusal?: Failure
  /** It may be what does not fit, so it is sent by itself. */
  alone?: boolean
}

export interface StateLink {
  /** Settles once the store has been read, or cannot be. */
  readonly ready: Promise<void>
  readonly isReady: () => boolean
  readonly get: (key: string) => string | null
  /** Whether the host's copy has the key. */
  readonly isStored: (key: string) => boolean
  readonly entries: () => Changes
  /** The cards that have written a key. None is known for a value from format 1. */
  readonly writersOf: (key: string) => readonly string[]
  readonly write: (edits: readonly Edit[], card: string) => void
  readonly subscribe: (listener: (changes: Changes) => void) => () => void
  readonly status: Store<StoreStatus>
  /** What would be lost if the page closed now. */
  readonly unsent: () => Unsent[]
  readonly answerSetAside: (restore: boolean) => Promise<unknown>
}

const isTooLarge = (failure?: Failure): boolean => failure?.code === 'STORE_FULL'

/** `carried` holds the writes that an earlier page did not get to store. */
export function linkState(call: Call, store: StoreRef, signal: AbortSignal, carried: readonly Unsent[] = []): StateLink {
  const confirmed = new Map<string, string>()
  const writers = new Map<string, readonly string[]>()
  const pending = new Map<string, Pending>(carried.map(write => [write.key, { ...write }]))
  const listeners = new Set<(changes: Changes) => void>()
  const status = createStore<StoreStatus>({})
  const writeBackoff = createBackoff(signal)
  /** The revision of `confirmed`, once the store has been read. */
  let revision: number | undefined
  let sending = false
  let retrying = false
  let markReady = (): void => {}
  const ready = new Promise<void>(resolve => (markReady = resolve))

  const get = (key: string): string | null => (pending.has(key) ? pending.get(key)!.value : (confirmed.get(key) ?? null))
  const unconfirmed = (): Pending[] => [...pending.values()].filter(write => write.revision === undefined)

  function report(change: StoreStatus): void {
    const next = { ...status.get(), ...change }
    if (JSON.stringify(next) !== JSON.stringify(status.get())) status.set(next)
  }

  /** Tells the cards of those keys, and of the pending writes that the host's copy has now caught up with. */
  function publish(keys: Set<string>): void {
    for (const [key, write] of pending) {
      if (write.revision === undefined || write.revision > revision!) continue
      pending.delete(key)
      keys.add(key)
    }
    const changes: Changes = Array.from(keys, key => [key, get(key)])
    if (keys.size > 0) listeners.forEach(listener => listener(changes))
  }

  /** Makes a write apply to `stored`, which is what the host holds in place of the expected value. */
  function rebase(write: Pending, stored: string | null, winner: 'mine' | 'theirs'): void {
    const found = hashOrNull(stored)
    if (found === write.expected) return
    if (!write.unanswered.includes(found)) write.value = merge(write.base, write.value, stored, winner)
    write.expected = found
    write.base = stored ?? write.base
  }

  function onPiece(piece: StatePiece, isWhole: boolean): void {
    const keys = new Set(isWhole ? confirmed.keys() : [])
    const freesRoom = isWhole || piece.changes.some(([key, value]) => (value?.length ?? -1) < (confirmed.get(key)?.length ?? 0))
    if (isWhole) for (const map of [confirmed, writers]) map.clear()
    for (const [key, value] of piece.changes) {
      keys.add(key)
      if (value !== null) confirmed.set(key, value)
      else for (const map of [confirmed, writers]) map.delete(key)
    }
    for (const [key, cards] of piece.writers ?? []) writers.set(key, cards)
    for (const write of pending.values()) {
      // Made before the store could be read, or by an earlier page: it must not replace a value that its author never saw.
      if (revision === undefined) rebase(write, confirmed.get(write.key) ?? null, 'theirs')
      // The store was removed or damaged and counts from 0 again, so it will never reach that write's revision.
      else if (piece.revision < revision && write.revision !== undefined) write.revision = 0
      if (freesRoom && isTooLarge(write.refusal)) write.refusal = undefined
    }
    revision = piece.revision
    report({ unread: undefined, setAside: piece.setAside })
    markReady()
    publish(keys)
    void sendAll()
  }

  /** Any failure may pass, so it never gives up. While the host is merely away, a card waits for its values. */
  async function watch(): Promise<void> {
    const backoff = createBackoff(signal)
    do {
      let pieces = 0
      const receive = (piece: StatePiece): void => {
        backoff.reset()
        onPiece(piece, pieces++ === 0)
      }
      await call(WatchState, { store }, { signal, onPiece: receive }).catch((error: unknown) => {
        const failure = asFailure(error)
        if (signal.aborted || failure.code === DISCONNECTED || revision !== undefined) return
        report({ unread: failure })
        markReady()
      })
    } while (await backoff.wait())
  }

  async function retryLater(): Promise<void> {
    if (retrying) return
    retrying = true
    if (!(await writeBackoff.wait())) return
    retrying = false
    for (const write of pending.values()) if (!isTooLarge(write.refusal)) write.refusal = undefined
    void sendAll()
  }

  /** The writes have one cause and one card. Any of them may change again before the answer comes. */
  async function send(writes: readonly Pending[]): Promise<void> {
    const changes: Changes = writes.map(({ key, value }) => [key, value])
    const expected: Changes = writes.map(write => [write.key, write.expected])
    const hashes = writes.map(({ value }) => hashOrNull(value))
    writes.forEach((write, at) =>
      Object.assign(write, { sent: true, unanswered: [...new Set([...write.unanswered, hashes[at]!])] }),
    )
    // They go to the back of the line, or a key that changes all the time would keep the others waiting.
    for (const write of writes) if (pending.delete(write.key)) pending.set(write.key, write)
    try {
      const answer = await call(WriteState, { store, changes, expected, cause: writes[0]!.cause, card: writes[0]!.card })
      writeBackoff.reset()
      const conflicts = answer.conflicts ?? []
      for (const [key, stored] of conflicts) rebase(pending.get(key)!, stored, 'mine')
      for (const [at, write] of writes.entries()) {
        if (conflicts.length > 0) write.sent = false
        else if (write.sent) write.revision = answer.revision
        else Object.assign(write, { base: changes[at]![1], expected: hashes[at], unanswered: [] })
      }
      if (!unconfirmed().some(write => write.refusal)) report({ unsaved: undefined })
      publish(new Set(conflicts.map(([key]) => key)))
    } catch (error) {
      const failure = asFailure(error)
      for (const write of writes) {
        if (write.sent && (writes.length === 1 || !isTooLarge(failure))) write.refusal = failure
        write.alone ||= isTooLarge(failure)
        write.sent = false
      }
      report({ unsaved: failure })
      if (!isTooLarge(failure)) void retryLater()
    }
  }

  /** One request at a time, so that writes arrive in order and a burst of typing needs few. */
  async function sendAll(): Promise<void> {
    if (sending || revision === undefined) return
    sending = true
    while (!signal.aborted) {
      const due = unconfirmed().filter(write => !write.refusal)
      const [first] = due
      if (!first) break
      await send(
        first.alone ? [first] : due.filter(({ alone, cause, card }) => !alone && cause === first.cause && card === first.card),
      )
    }
    sending = false
  }

  function apply({ key, value, base, cause }: Edit, card: string): void {
    const current = get(key)
    let write = pending.get(key)
    if (!write || write.revision !== undefined) {
      write = { key, value, base: current ?? base, expected: hashOrNull(current), unanswered: [], cause, card }
      pending.set(key, write)
    }
    if (write.sent || write.cause !== 'reader' || cause === 'card') write.cause = cause
    Object.assign(write, { value: merge(base, value, current, 'mine'), card, sent: false, refusal: undefined })
  }

  void watch()

  return {
    ready,
    isReady: () => revision !== undefined || status.get().unread !== undefined,
    get,
    isStored: key => confirmed.has(key),
    entries: () =>
      [...new Set([...confirmed.keys(), ...pending.keys()])].flatMap(key => (get(key) === null ? [] : [[key, get(key)]])),
    writersOf: key => writers.get(key) ?? [],
    write(edits, card) {
      for (const edit of edits) apply(edit, card)
      publish(new Set(edits.map(({ key }) => key)))
      void sendAll()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    status,
    unsent() {
      const { unread, unsaved } = status.get()
      // The chat is gone, so there is nowhere to store them.
      if ((unread ?? unsaved)?.denied) return []
      return unconfirmed()
        .filter(({ cause }) => !unread || cause !== 'card')
        .map(({ key, value, base, expected, unanswered, cause, card }) => ({
          key,
          value,
          base,
          expected,
          unanswered,
          cause,
          card,
        }))
    },
    answerSetAside: restore => call(AnswerSetAside, { store, restore }),
  }
}
