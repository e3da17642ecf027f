// $dsh/state: useState whose value is kept, as JSON, in the persisted store.
import { type Dispatch, type SetStateAction, useCallback, useLayoutEffect, useMemo, useRef, useSyncExternalStore } from 'react'
import { grown } from '../runtime/data.ts'
import { decode, encode } from './codec.ts'
import type { Persisted } from './persisted.ts'

export type UsePersistedState = <Value>(key: string, initial: Value | (() => Value)) => [Value, Dispatch<SetStateAction<Value>>]

export function createUsePersistedState(store: Persisted): UsePersistedState {
  /** One value for each stored text, so that its identity lasts as long as useState's would. */
  const decoded = new Map<string, { readonly text: string; readonly value: unknown }>()

  /** For each key that was first set while the card streamed, the initial value as far as it was written. */
  const seeds = new Map<string, unknown>()

  function read<Value>(key: string, fallback: Value): Value {
    const text = store.get(key)
    if (text === undefined) return fallback
    if (decoded.get(key)?.text !== text) decoded.set(key, { text, value: decode(text) })
    return decoded.get(key)!.value as Value
  }

  return function usePersistedState<Value>(name: string, initial: Value | (() => Value)) {
    const key = String(name)
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- as with useState, a later `initial` is ignored
    const first = useMemo(() => (initial instanceof Function ? initial() : initial), [key, store.epoch()])
    const fallback = useRef(first)
    fallback.current = first
    const value = useSyncExternalStore(store.subscribe, () => read(key, first))
    const setValue = useCallback(
      (action: SetStateAction<Value>) => {
        if (!store.isWhole() && store.get(key) === undefined) seeds.set(key, fallback.current)
        const next = action instanceof Function ? action(read(key, fallback.current)) : action
        const text = encode(next)
        if (text !== null && text !== store.get(key)) decoded.set(key, { text, value: next })
        store.set(key, text, store.peek(key) === undefined ? encode(fallback.current) : undefined)
      },
      [key],
    )
    // The reader changed a list whose initial value was half written. The rest of that value is added as it arrives.
    useLayoutEffect(() => {
      if (store.isWhole() || !seeds.has(key)) return
      const seed = seeds.get(key)
      seeds.set(key, first)
      const held = read(key, first)
      const next = grown(held, seed, first) as Value
      if (next !== held) setValue(() => next)
    }, [key, first, setValue])
    return [value, setValue]
  }
}
