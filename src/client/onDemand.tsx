// Keeps code out of client.js until it is first needed. `React.lazy` is not used, because it remembers a failure for good, and
// React holds back a component for half a second when one inside it is still loading.
import { type ComponentType, type ReactNode, useEffect, useState } from 'react'
import { createStore, type Store } from '../utils/store.ts'
import { useStore } from './ui/words.ts'

/** `get` gives nothing until `load` has finished. */
export interface Lazy<A> extends Store<A | undefined> {
  /** Loads once, or again after a failure. */
  readonly load: () => Promise<A>
}

export function lazily<A>(load: () => Promise<A>): Lazy<A> {
  const { get, set, subscribe } = createStore<A | undefined>(undefined)
  let loading: Promise<A> | undefined
  async function loadOnce(): Promise<A> {
    try {
      const value = await load()
      set(value)
      return value
    } catch (error) {
      loading = undefined
      throw error
    }
  }
  return { get, subscribe, load: () => (loading ??= loadOnce()) }
}

/** Starts the load. A failure is thrown to the nearest error boundary. */
export function useLoaded<A>(lazy: Lazy<A>): A | undefined {
  const [failure, setFailure] = useState<{ readonly error: unknown }>()
  useEffect(() => void lazy.load().catch((error: unknown) => setFailure({ error })), [lazy])
  const value = useStore(lazy)
  if (failure) throw failure.error
  return value
}

/**
 * The component draws nothing until its code has arrived.
 *
 *   const Editor = onDemand(async () => (await import('./Editor.tsx')).Editor)
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const code = lazily(load)
  return (props: Props): ReactNode => {
    const Loaded = useLoaded(code)
    return Loaded && <Loaded {...props} />
  }
}
