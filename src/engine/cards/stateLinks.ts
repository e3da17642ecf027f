// All of a page's links to persisted stores, and what becomes of their unsent writes when the page closes.
import type { Call } from '../../contract/call.ts'
import type { StoreRef } from '../../contract/calls/state.ts'
import { recall, remember } from '../remember.ts'
import { linkState, type StateLink, type Unsent } from './stateLink.ts'

/** The link stays open until `until` aborts, and after that until its writes are stored. */
export type OpenLink = (store: StoreRef, until: AbortSignal) => StateLink

interface SharedLink {
  readonly store: StoreRef
  readonly link: StateLink
  readonly hold: (until: AbortSignal) => void
}

type Outbox = readonly (readonly [StoreRef, readonly Unsent[]])[]

/** More would crowd dsh's own data out of the browser's storage. */
const OUTBOX_CHARACTERS = 1_000_000

const readOutbox = (): Outbox =>
  recall<Outbox>('unsent', [], (kept: Outbox) => kept.map(([store, writes]) => [store, [...writes]]))

/**
 * With `outbox`, writes that are still on their way when the page closes are left in the browser's storage, and the next page
 * sends them. Only for a page whose host keeps the stores.
 */
export function shareLinks(call: Call, end: AbortSignal, { outbox = false } = {}): OpenLink {
  const open = new Map<string, SharedLink>()
  const keyOf = ({ chat, canvas }: StoreRef): string => JSON.stringify([chat, canvas])

  function share(store: StoreRef, carried?: readonly Unsent[]): SharedLink {
    const stop = new AbortController()
    const link = linkState(call, store, AbortSignal.any([stop.signal, end]), carried)
    let holders = 0
    function closeIfIdle(): void {
      if (holders > 0 || link.unsent().length > 0 || stop.signal.aborted) return
      open.delete(keyOf(store))
      stop.abort()
    }
    link.subscribe(closeIfIdle)
    link.status.subscribe(closeIfIdle)
    function hold(until: AbortSignal): void {
      holders++
      until.addEventListener('abort', () => {
        holders--
        // A card that restarts lets go and takes hold again in one step.
        queueMicrotask(closeIfIdle)
      })
    }
    open.set(keyOf(store), { store, link, hold })
    return { store, link, hold }
  }

  const unsent = (): Outbox =>
    [...open.values()].map(({ store, link }) => [store, link.unsent()] as const).filter(([, writes]) => writes.length > 0)
  const fitsOutbox = (writes: Outbox): boolean => JSON.stringify(writes).length <= OUTBOX_CHARACTERS

  function fillOutbox(): void {
    const all = [...readOutbox(), ...unsent()]
    if (all.length > 0 && fitsOutbox(all)) remember('unsent', all)
  }

  /** The browser asks before it leaves a page that holds changes of the reader's which could not be saved. */
  function warn(event: Event): void {
    const isAtRisk = ({ link }: SharedLink): boolean => {
      const { unread, unsaved } = link.status.get()
      return link.unsent().some(({ cause }) => cause !== 'card') && ((unread ?? unsaved) !== undefined || !fitsOutbox(unsent()))
    }
    if ([...open.values()].some(isAtRisk)) event.preventDefault()
  }

  addEventListener('beforeunload', warn, { signal: end })
  if (outbox) {
    const carried = readOutbox()
    if (carried.length > 0) remember('unsent', [])
    // Several tabs may have left writes for one store.
    for (const [store] of carried)
      if (!open.has(keyOf(store)))
        share(
          store,
          carried.flatMap(([other, writes]) => (keyOf(other) === keyOf(store) ? writes : [])),
        )
    addEventListener('pagehide', fillOutbox, { signal: end })
    end.addEventListener('abort', fillOutbox)
  }

  return (store, until) => {
    const { link, hold } = open.get(keyOf(store)) ?? share(store)
    hold(until)
    return link
  }
}
