// Reads a store of persisted state with all of its values, and as much as can be had of a damaged one. It writes nothing.
import * as Effect from 'effect/Effect'
import * as Option from 'effect/Option'
import * as Schema from 'effect/Schema'
import { Allow, parse } from 'partial-json'
import type { SetAside } from '../../contract/calls/state.ts'
import { hash } from '../../utils/hash.ts'
import type { StoreError, StoreReader } from '../stores/Stores.ts'
import { Entry, type Part, STATE, type State } from './format.ts'

export interface LoadedEntry extends Entry {
  readonly value: string
  /** The part that the value came from. */
  readonly part?: string
}

export interface Loaded {
  readonly revision: number
  readonly entries: readonly LoadedEntry[]
  /** As the file records it. */
  readonly setAside?: SetAside
  /** The file is not sound, and must be set aside before the next write. `recovered`: no value is missing for that. */
  readonly damage?: 'damaged' | 'recovered'
}

const decodeString = Schema.decodeUnknownOption(Schema.parseJson(Schema.String))
const isPair = Schema.is(Schema.Tuple(Schema.String, Schema.String))

/** The `key` and the whole entries that the start of a file still holds, as when it was cut short. */
export function salvage(text = ''): { readonly key?: string; readonly entries: Entry[] } {
  try {
    const { key, version, data } = parse(text, Allow.ARR | Allow.OBJ)
    const found: unknown[] = version === STATE.version ? (data?.entries ?? []) : version === 1 ? (data ?? []) : []
    return {
      key: typeof key === 'string' ? key : undefined,
      entries: found.map(item => (isPair(item) ? { key: item[0], value: item[1] } : item)).filter(Schema.is(Entry)),
    }
  } catch {
    return { entries: [] }
  }
}

/** `earlier` is a former result for this store, whose parts need not be read again. */
export const load = (file: StoreReader<State>, earlier?: Loaded): Effect.Effect<Loaded, StoreError> =>
  Effect.gen(function* () {
    const { revision, value, unreadable } = yield* file.read
    let state = value
    let damage: Loaded['damage']
    if (unreadable) {
      const backup = yield* file.readBackup
      damage = backup.revision > 0 ? 'recovered' : 'damaged'
      state = backup.revision > 0 ? backup.value : { entries: salvage(yield* file.readText).entries }
    }

    const known = new Map(earlier?.entries.map(entry => [entry.part, entry.value]))
    const readPart = (part: Part): Effect.Effect<string | undefined, StoreError> =>
      Effect.map(file.readPart(part.part), json =>
        Option.getOrUndefined(Option.filter(decodeString(json), text => hash(text) === part.hash)),
      )
    const entries: LoadedEntry[] = []
    for (const { key, value: held, cards } of state.entries) {
      const text = typeof held === 'string' ? held : (known.get(held.part) ?? (yield* readPart(held)))
      if (text !== undefined) entries.push({ key, value: text, cards, part: typeof held === 'string' ? undefined : held.part })
    }

    if (entries.length < state.entries.length) {
      // A write since the first read has deleted the parts that it replaced. That is no damage.
      if ((yield* file.read).revision !== revision) return yield* load(file, earlier)
      damage = 'damaged'
    }
    return { revision, entries, setAside: state.setAside, damage }
  })
