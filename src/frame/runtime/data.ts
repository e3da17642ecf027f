// Compares and merges the values that a card keeps.

/** How many values one walk through data may look at. This also ends a walk round a cycle. */
export const MAX_VALUES = 200_000
export const MAX_DEPTH = 50

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
  !('$$typeof' in value)

/** Compares primitives, arrays and records. Functions, elements and instances are made anew by each render, so they count as equal. */
export function sameData(left: unknown, right: unknown): boolean {
  let budget = MAX_VALUES
  function visit(a: unknown, b: unknown, depth: number): boolean {
    if (Object.is(a, b) || --budget < 0 || depth > MAX_DEPTH) return true
    if (typeof a === 'function') return typeof b === 'function'
    if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
    if (a instanceof Map || a instanceof Set) return a.size === (b as Set<unknown>).size
    if (!Array.isArray(a) && !isRecord(a)) return true
    const entries = Object.entries(a)
    return (
      entries.length === Object.keys(b).length && entries.every(([key, value]) => visit(value, Reflect.get(b, key), depth + 1))
    )
  }
  return visit(left, right, 0)
}

/**
 * Adds to `held` what has been written into its initial value since the reader changed it:
 *   before [1, 2]   held [2]   after [1, 2, 3, 4]   →   [2, 3, 4]
 */
export function grown(held: unknown, before: unknown, after: unknown): unknown {
  if (Array.isArray(held) && Array.isArray(before) && Array.isArray(after)) {
    const hasGrown = after.length > before.length && sameData(before, after.slice(0, before.length))
    return hasGrown ? [...held, ...after.slice(before.length)] : held
  }
  if (!isRecord(held) || !isRecord(before) || !isRecord(after)) return held
  const changes = Object.entries(after)
    .filter(([key]) => key in held === key in before)
    .map(([key, value]) => [key, key in before ? grown(held[key], before[key], value) : value] as const)
    .filter(([key, value]) => !Object.is(value, held[key]))
  return changes.length > 0 ? { ...held, ...Object.fromEntries(changes) } : held
}

/** A short text that tells one instance's props from a sibling's. An object is represented by its first text or number. */
export function describeProps(props: object): string {
  const isLabel = (value: unknown): boolean => typeof value === 'string' || typeof value === 'number'
  return Object.entries(props)
    .map(([name, value]) => [name, isRecord(value) ? Object.values(value).find(isLabel) : value])
    .filter(([, value]) => isLabel(value))
    .map(([name, value]) => `${name}=${String(value).slice(0, 40)}`)
    .join()
}
