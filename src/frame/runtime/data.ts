// Questions about the values that a card keeps: whether they are plain data, and whether two hold the same.

/** How many values one question may look at. It also ends a walk round a cycle. */
const BUDGET = 200_000
const MAX_DEPTH = 50

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value)) &&
  !('$$typeof' in value)

/** Whether a structured clone of the value is as good as the value. */
export function isPlain(root: unknown): boolean {
  let budget = BUDGET
  function visit(value: unknown, depth: number): boolean {
    if (--budget < 0 || depth > MAX_DEPTH || typeof value === 'function' || typeof value === 'symbol') return false
    if (typeof value !== 'object' || value === null || value instanceof Date || ArrayBuffer.isView(value)) return true
    const isCollection = Array.isArray(value) || value instanceof Map || value instanceof Set
    if (!isCollection && !isRecord(value)) return false
    return (isCollection ? [...value] : Object.values(value)).every(item => visit(item, depth + 1))
  }
  return visit(root, 0)
}

/** Compares primitives, arrays and records. Functions, elements and instances are made anew by each render, so they count as equal. */
export function sameData(left: unknown, right: unknown): boolean {
  let budget = BUDGET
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

/** `held`, which was made from `before`, with the elements and fields that have been written since. */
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

/** A short text for what tells one instance's props from a sibling's. */
export function describeProps(props: object): string {
  const label = (value: unknown): unknown => (typeof value === 'object' && value !== null ? Reflect.get(value, 'id') : value)
  return Object.entries(props)
    .map(([name, value]) => [name, label(value)])
    .filter(([, value]) => typeof value === 'string' || typeof value === 'number')
    .map(([name, value]) => `${name}=${String(value).slice(0, 40)}`)
    .join()
}
