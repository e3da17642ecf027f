// The check behind a write that names the values which it replaces.
import { hash } from './hash.ts'

type Pairs = readonly (readonly [key: string, text: string | null])[]

/** Null stands for no value, and has no hash. */
export const hashOrNull = (value: string | null): string | null => (value === null ? null : hash(value))

/** The present value of each key whose hash is not the expected one. */
export const conflictsWith = (values: ReadonlyMap<string, string | null>, expected: Pairs): Pairs =>
  expected.flatMap(([key, wanted]) => {
    const value = values.get(key) ?? null
    return hashOrNull(value) === wanted ? [] : [[key, value] as const]
  })
