// The keys that a chat's reader has changed, and that its model has not heard of yet.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Schema from 'effect/Schema'
import type { WriteState } from '../../contract/calls/state.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { Settings } from '../../services/host/Settings.ts'
import { makeKeyedMutex } from '../stores/keyedMutex.ts'
import { type Format, Stores } from '../stores/Stores.ts'
import type { ChangedValue } from './notice.ts'
import { StateFiles, type StateOwner, type Written } from './StateFiles.ts'
import { StateOwners } from './StateOwners.ts'

const Mark = Schema.Struct({
  canvas: Schema.optional(Schema.String),
  key: Schema.String,
  /** An effect or a timer wrote it just after the reader's action. If the card then writes it by itself, it was a clock after all. */
  delayed: Schema.optional(Schema.Boolean),
  /** The value as the reader left it, once the card has written over it. A long one is cut, and has its full `characters`. */
  left: Schema.optional(Schema.Struct({ value: Schema.NullOr(Schema.String), characters: Schema.optional(Schema.Int) })),
})
type Mark = typeof Mark.Type

const UNSHARED: Format<readonly Mark[]> = { name: 'unshared', version: 1, schema: Schema.Array(Mark), empty: [] }

/** More keys, or longer ones, would never fit in a notice. */
const MOST_KEYS = 100
const LONGEST_KEY = 1000
const ALL_BYTES = 8 * 1024 * 1024

type Write = typeof WriteState.input.Type

/** A chat's calls run one at a time, so a message finds the change that was being stored when it was sent. */
export class Unshared extends Context.Tag('dsh-live-ui/Unshared')<
  Unshared,
  {
    /** Writes to the store, and marks the changed keys for the model if the reader caused the write. */
    readonly write: (write: Write) => Effect.Effect<Written, Failure>
    /** The marked keys, with the values that the reader gave them. Each is given once. */
    readonly take: (chat: string) => Effect.Effect<ChangedValue[], Failure>
  }
>() {}

const cut = (value: string | null): NonNullable<Mark['left']> =>
  value === null || value.length <= LIMITS.sharedStateBytes
    ? { value }
    : { value: value.slice(0, LIMITS.sharedStateBytes), characters: value.length }

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const files = yield* StateFiles
  const owners = yield* StateOwners
  const settings = yield* Settings
  const withLock = yield* makeKeyedMutex

  const mark = ({ store: { chat, canvas }, cause }: Write, changed: readonly string[]): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const keys = changed.filter(key => key.length <= LONGEST_KEY).slice(-MOST_KEYS)
      const { revision } = yield* stores.file(UNSHARED, chat).update(before => {
        let marks = before
        for (const key of keys) {
          const old = marks.find(other => other.key === key && other.canvas === canvas)
          if (old && (cause === 'delayed' ? !old.left : !old.left && !old.delayed)) continue
          marks = [
            ...marks.filter(other => other !== old),
            { canvas, key, delayed: cause === 'delayed' && !old ? true : undefined },
          ]
        }
        return Effect.succeed(marks === before ? before : marks.slice(-MOST_KEYS))
      })
      if (revision === 1) yield* stores.prune(UNSHARED, ALL_BYTES)
    })

  /** Runs before a card's own write, so that its values are never passed off as the reader's. */
  const protectMarks = ({ store: { chat, canvas }, changes }: Write, owner: StateOwner): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const file = stores.file(UNSHARED, chat)
      const keys = new Set(changes.map(([key]) => key))
      const isHit = (other: Mark): boolean => other.canvas === canvas && keys.has(other.key) && !other.left
      if (!(yield* file.read).value.some(isHit)) return
      const values = new Map(yield* files.read(owner))
      const protect = (hit: Mark): Mark[] => (hit.delayed ? [] : [{ ...hit, left: cut(values.get(hit.key) ?? null) }])
      yield* file.update(marks => Effect.succeed(marks.flatMap(other => (isHit(other) ? protect(other) : [other]))))
    })

  /** A failure to keep the marks costs the model a note. It never fails the write. */
  const write = (input: Write): Effect.Effect<Written, Failure> =>
    Effect.gen(function* () {
      const { store, changes, cause, card, expected } = input
      const owner = yield* owners.find(store)
      if (cause === 'card') yield* Effect.ignoreLogged(protectMarks(input, owner))
      const written = yield* files.write(owner, changes, { card, expected })
      if (cause !== 'card' && written.changed.length > 0 && settings.get().shareState)
        yield* Effect.ignoreLogged(mark(input, written.changed))
      return written
    })

  const take = (chat: string): Effect.Effect<ChangedValue[], Failure> =>
    Effect.gen(function* () {
      const file = stores.file(UNSHARED, chat)
      let marks = (yield* file.read).value
      if (marks.length === 0) return []
      yield* file.update(kept => {
        marks = kept
        return Effect.succeed([])
      })
      if (!settings.get().shareState) return []
      const changed: ChangedValue[] = []
      for (const canvas of new Set(marks.map(other => other.canvas))) {
        const values = new Map(yield* Effect.flatMap(owners.find({ chat, canvas }), files.read))
        for (const { key, left } of marks.filter(other => other.canvas === canvas))
          changed.push({ canvas, key, ...(left ?? { value: values.get(key) ?? null }) })
      }
      return changed
    })

  return Unshared.of({
    write: input => withLock(input.store.chat, write(input)),
    take: chat => withLock(chat, take(chat)),
  })
})

export const layer: Layer.Layer<Unshared, never, Stores | StateFiles | StateOwners | Settings> = Layer.scoped(Unshared, make)
