// A value that changes, in the shape that React's useSyncExternalStore reads.

export interface Store<A> {
  readonly get: () => A
  /** The listener is called after each change. Returns the way to stop. */
  readonly subscribe: (listener: () => void) => () => void
}

export interface WritableStore<A> extends Store<A> {
  readonly set: (value: A) => void
}

export function createStore<A>(initial: A): WritableStore<A> {
  let value = initial
  const listeners = new Set<() => void>()
  return {
    get: () => value,
    set(next) {
      if (Object.is(next, value)) return
      value = next
      for (const listener of Array.from(listeners)) if (listeners.has(listener)) listener()
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}
