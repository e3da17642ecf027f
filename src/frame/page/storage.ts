// The Storage interface over a map of our own: an opaque origin has none of the browser's.

export interface Entries {
  readonly get: (key: string) => string | undefined
  /** As `get`, but it does not count as the card using that key. */
  readonly peek: (key: string) => string | undefined
  readonly set: (key: string, value: string | null) => void
  readonly keys: () => string[]
}

export function memoryEntries(): Entries {
  const values = new Map<string, string>()
  return {
    get: key => values.get(key),
    peek: key => values.get(key),
    set: (key, value) => void (value === null ? values.delete(key) : values.set(key, value)),
    keys: () => [...values.keys()],
  }
}

export function installStorage(name: 'localStorage' | 'sessionStorage', entries: Entries): void {
  const methods: Storage = {
    get length() {
      return entries.keys().length
    },
    key: index => entries.keys()[index] ?? null,
    getItem: key => entries.get(String(key)) ?? null,
    setItem: (key, value) => entries.set(String(key), String(value)),
    removeItem: key => entries.set(String(key), null),
    clear: () => entries.keys().forEach(key => entries.set(key, null)),
  }
  const stored = (key: string | symbol): string | undefined => (typeof key === 'string' ? entries.get(key) : undefined)
  // Keys are properties too: `localStorage.best = 3`, `Object.keys(localStorage)`.
  const storage = new Proxy<Storage>(Object.create(methods), {
    get: (_, key) => (key in methods ? Reflect.get(methods, key) : stored(key)),
    has: (_, key) => key in methods || stored(key) !== undefined,
    set(_, key, value) {
      methods.setItem(String(key), value)
      return true
    },
    deleteProperty(_, key) {
      methods.removeItem(String(key))
      return true
    },
    ownKeys: entries.keys,
    getOwnPropertyDescriptor(_, key) {
      const value = typeof key === 'string' ? entries.peek(key) : undefined
      return value === undefined ? undefined : { value, enumerable: true, configurable: true, writable: true }
    },
  })
  Object.defineProperty(window, name, { value: storage, configurable: true })
}
