// Values that outlive a reload, in the page's storage. Storage that is blocked, full or damaged is no error.

const keyOf = (name: string): string => `dsh-live-ui:${name}:1`

export function recall<A>(name: string, fallback: A, revive = (stored: never): A => stored): A {
  try {
    return revive(JSON.parse(localStorage.getItem(keyOf(name))!) as never) ?? fallback
  } catch {
    return fallback
  }
}

/** False if the storage refused it. */
export function remember(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value))
    return true
  } catch {
    return false
  }
}

export function forget(name: string): void {
  try {
    localStorage.removeItem(keyOf(name))
  } catch {}
}
