// How persisted state lies on disk. A long value has a file of its own (a part), so a write to another key does not copy it.
import * as Effect from 'effect/Effect'
import * as Option from 'effect/Option'
import * as Schema from 'effect/Schema'
import { type Changes, SetAside } from '../../contract/calls/state.ts'
import { hash } from '../../utils/hash.ts'
import type { Format, StoreError, Writing } from '../stores/Stores.ts'

const text = Schema.String

/** `hash` and `bytes` are those of the value, so a write can compare and count without reading the part. */
const Part = Schema.Struct({ part: Schema.UUID, hash: text, bytes: Schema.Int })
export type Part = typeof Part.Type

/** `cards` are those that have written the key. An entry from format 1 has none. */
export const Entry = Schema.Struct({ key: text, value: Schema.Union(text, Part), cards: Schema.optional(Schema.Array(text)) })
export type Entry = typeof Entry.Type

const State = Schema.Struct({ entries: Schema.Array(Entry), setAside: Schema.optional(SetAside) })
export type State = typeof State.Type

const decodeFormat1 = Schema.decodeUnknownOption(Schema.Array(Schema.Tuple(text, text)))

export const STATE: Format<State> = {
  name: 'state',
  version: 2,
  schema: State,
  empty: { entries: [] },
  migrations: {
    1: data => Option.map(decodeFormat1(data), pairs => ({ entries: pairs.map(([key, value]) => ({ key, value })) })),
  },
  backup: true,
  parts: ({ entries }) => entries.flatMap(({ value }) => (typeof value === 'string' ? [] : [value.part])),
}

/** The longest value, in characters, that stays in the store's own file. */
const LONGEST_INLINE = 4096

export const hashOf = ({ value }: Entry): string => (typeof value === 'string' ? hash(value) : value.hash)

export const bytesOf = (entries: readonly Entry[]): number =>
  entries.reduce(
    (sum, { key, value }) => sum + Buffer.byteLength(key) + (typeof value === 'string' ? Buffer.byteLength(value) : value.bytes),
    0,
  )

/** Moves each long value into a part. A part holds its value as a JSON string, since UTF-8 cannot hold half a surrogate pair. */
export const withParts = (entries: readonly Entry[], { addPart }: Writing): Effect.Effect<Entry[], StoreError> =>
  Effect.forEach(entries, entry => {
    const { value } = entry
    if (typeof value !== 'string' || value.length <= LONGEST_INLINE) return Effect.succeed(entry)
    return Effect.map(addPart(JSON.stringify(value)), part => ({
      ...entry,
      value: { part, hash: hash(value), bytes: Buffer.byteLength(value) },
    }))
  })

/** The entries after `card` has made the changes, and the keys whose values are different for it. */
export function applyChanges(
  entries: readonly Entry[],
  changes: Changes,
  card?: string,
): { readonly entries: Entry[]; readonly changed: string[] } {
  const byKey = new Map(entries.map(entry => [entry.key, entry]))
  const changed: string[] = []
  for (const [key, value] of new Map(changes)) {
    const old = byKey.get(key)
    if (value === null ? !old : old && hashOf(old) === hash(value)) continue
    changed.push(key)
    if (value === null) byKey.delete(key)
    else byKey.set(key, { key, value, cards: card === undefined ? old?.cards : [...new Set([...(old?.cards ?? []), card])] })
  }
  return { entries: [...byKey.values()], changed }
}
