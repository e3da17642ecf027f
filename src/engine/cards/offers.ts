// The capability modules that the node half has registered, as one page knows them. They are fetched when first needed.
import { type Call, UNAVAILABLE } from '../../contract/call.ts'
import { WatchOffers } from '../../contract/calls/capabilities.ts'
import { failed } from '../../contract/errors.ts'
import type { CallInfo, Offer } from '../../contract/offers.ts'
import { createStore } from '../../utils/store.ts'
import { keepWatching } from '../transport/keepWatching.ts'

export interface Offers {
  /** Rejects as `UNAVAILABLE` if there is no such call now, and with the failure if the node half cannot be asked. */
  readonly describe: (module: string, name: string) => Promise<CallInfo>
  /** Calls `listener` when a module comes or goes, or its setting changes, until `signal` aborts. */
  readonly onChange: (listener: (modules: readonly string[]) => void, signal: AbortSignal) => void
}

const changedModules = (before: readonly Offer[], after: readonly Offer[]): string[] => {
  const [old, fresh] = [before, after].map(list => new Set(list.map(offer => JSON.stringify(offer))))
  const isChanged = (offer: Offer): boolean => old!.has(JSON.stringify(offer)) !== fresh!.has(JSON.stringify(offer))
  return [...before, ...after].filter(isChanged).map(offer => offer.module)
}

function findCall(offers: readonly Offer[], module: string, name: string): CallInfo | undefined {
  const calls = offers.find(offer => offer.module === module)?.calls
  return calls && Object.hasOwn(calls, name) ? calls[name] : undefined
}

export function watchOffers(call: Call, until: AbortSignal): Offers {
  let offers: readonly Offer[] | undefined
  let loading: Promise<void> | undefined
  let stop = (): void => {}
  const changes = createStore<readonly string[]>([])
  until.addEventListener('abort', () => stop())

  /** After a first failure the next caller tries again. Once loaded, the watch outlasts restarts of the host. */
  const load = (): Promise<void> =>
    (loading ??= new Promise((resolve, reject) => {
      stop = keepWatching(
        call,
        WatchOffers,
        {},
        {
          onPiece(next) {
            const before = offers
            offers = next
            if (before) changes.set(changedModules(before, next))
            resolve()
          },
          onFailure(error) {
            if (offers) return
            stop()
            loading = undefined
            reject(error)
          },
        },
      )
    }))

  /** The watch can lag behind a module that has only just come, so a call that is not known is asked about once more. */
  function fetchNow(): Promise<readonly Offer[]> {
    const done = new AbortController()
    return new Promise<readonly Offer[]>((onPiece, reject) => {
      call(WatchOffers, {}, { signal: done.signal, onPiece }).catch(reject)
    }).finally(() => done.abort())
  }

  return {
    async describe(module, name) {
      await load()
      const info = findCall(offers!, module, name) ?? findCall(await fetchNow(), module, name)
      if (info) return info
      throw failed(UNAVAILABLE, `This host does not offer ${module}.${name}.`)
    },
    onChange(listener, signal) {
      if (signal.aborted) return
      load().catch(() => {})
      signal.addEventListener(
        'abort',
        changes.subscribe(() => listener(changes.get())),
      )
    },
  }
}
