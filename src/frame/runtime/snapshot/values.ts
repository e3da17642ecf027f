// Copies and compares the values that go into a snapshot.
import { hash } from '../../../utils/hash.ts'
import { isRecord, MAX_DEPTH, MAX_VALUES } from '../data.ts'

/** A value that would not be the same in another frame, or that is too large to look through. */
export class NotPlain extends Error {}

const isPrimitive = (value: unknown): boolean => Object(value) !== value
const isContainer = (value: unknown): value is object =>
  Array.isArray(value) || isRecord(value) || value instanceof Map || value instanceof Set

/** A deep copy of plain data, in which shared objects stay shared. An object for which `replace` has an answer is not entered. */
export function copy<A>(root: A, replace: (value: object) => unknown = () => undefined): A {
  const copies = new Map<unknown, unknown>()
  let budget = MAX_VALUES
  function visit(value: unknown, depth: number): unknown {
    if (--budget < 0 || depth > MAX_DEPTH || typeof value === 'symbol') throw new NotPlain()
    if (isPrimitive(value)) return value
    const known = copies.get(value) ?? replace(value as object)
    if (known) return known
    if (value instanceof Date || ArrayBuffer.isView(value)) return copies.set(value, structuredClone(value)).get(value)
    if (!isContainer(value)) throw new NotPlain()
    const result = Array.isArray(value) ? value.slice() : value instanceof Map ? new Map() : value instanceof Set ? new Set() : {}
    copies.set(value, result)
    const next = (item: unknown): unknown => visit(item, depth + 1)
    if (value instanceof Map) for (const [key, item] of value) (result as typeof value).set(next(key), next(item))
    else if (value instanceof Set) for (const item of value) (result as typeof value).add(next(item))
    else for (const [key, item] of Object.entries(value)) Reflect.set(result, key, next(item))
    return result
  }
  return visit(root, 0) as A
}

export function isPlain(value: unknown): boolean {
  try {
    copy(value)
    return true
  } catch {
    return false
  }
}

export interface Fingerprint {
  /** Equal for equal data, in any frame. */
  readonly hash: string
  /** Every object and function that was reached, in an order that equal data shares. */
  readonly objects: readonly object[]
  /** It reached a function, which may hide state in its closure. */
  readonly hasFunctions: boolean
  /** It reached an instance of a class, or was too large, so that data which differs may have the same hash. */
  readonly isPartial: boolean
}

/** Elements, contexts, what `memo` makes, patterns and formatters: objects with nothing in them that a card changes. */
const isConstant = (value: object): boolean =>
  '$$typeof' in value || value instanceof RegExp || String(Reflect.get(value, Symbol.toStringTag)).startsWith('Intl.')

export function fingerprint(root: unknown): Fingerprint {
  const seen = new Map<object, number>()
  let [budget, hasFunctions, isPartial] = [MAX_VALUES, false, false]
  function visit(given: unknown, depth: number): string {
    if (--budget < 0 || depth > MAX_DEPTH) return String((isPartial = true))
    if (isPrimitive(given)) return `${typeof given}:${String(given)}`
    const value = given as object
    if (seen.has(value)) return `#${seen.get(value)}`
    seen.set(value, seen.size)
    if (value instanceof Date) return `date:${value.getTime()}`
    hasFunctions ||= typeof value === 'function'
    const isList = value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)
    if (isContainer(value) || isList || typeof value === 'function') {
      const items = isList ? Array.from(value as Iterable<unknown>) : Object.entries(value).flat()
      return `[${items.map(item => visit(item, depth + 1)).join()}]`
    }
    isPartial ||= !isConstant(value)
    return String(Reflect.get(value, 'displayName'))
  }
  return { hash: hash(visit(root, 0)), objects: [...seen.keys()], hasFunctions, isPartial }
}
