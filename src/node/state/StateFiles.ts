// The stores of persisted state on disk, by the chat or canvas that owns each. Nothing here asks the host whether that exists.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { Changes, SetAside, StatePiece } from '../../contract/calls/state.ts'
import { type CallError, failed, type Failure } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { conflictsWith } from '../../utils/conflicts.ts'
import { createLatches } from '../latches.ts'
import type { Listed } from '../stores/folder.ts'
import { type StoreFile, Stores, type Writing } from '../stores/Stores.ts'
import { applyChanges, bytesOf, type Entry, hashOf, STATE, type State, withParts } from './format.ts'
import { load, type Loaded, salvage } from './load.ts'

export type StateOwner = { readonly chat: string } | { readonly workspace: string; readonly canvas: string }

export interface WriteOptions {
  readonly card?: string
  /** See `WriteState`. */
  readonly expected?: Changes
}

export interface Written {
  readonly revision: number
  /** The keys whose values are different now. */
  readonly changed: readonly string[]
  readonly conflicts?: Changes
}

export class StateFiles extends Context.Tag('dsh-live-ui/StateFiles')<
  StateFiles,
  {
    /** Whether it has a file, even an empty or damaged one. */
    readonly exists: (owner: StateOwner) => Effect.Effect<boolean>
    readonly read: (owner: StateOwner) => Effect.Effect<Changes, Failure>
    /** Makes all the changes or none, and answers once they are on disk. */
    readonly write: (owner: StateOwner, changes: Changes, options?: WriteOptions) => Effect.Effect<Written, Failure>
    /** Emits the whole store, then what changes. */
    readonly watch: (owner: StateOwner, emit: (piece: StatePiece) => void) => Effect.Effect<never, Failure>

    /** Gives `to` the values of `from`. Any that it had are set aside. With `ifMissing`, a store that exists is left alone. */
    readonly copy: (from: StateOwner, to: StateOwner, options?: { readonly ifMissing: boolean }) => Effect.Effect<void, Failure>
    readonly move: (from: StateOwner, to: StateOwner) => Effect.Effect<void, Failure>
    /** Deletes a store, or the file at a path from `list`, for good. */
    readonly remove: (what: StateOwner | string) => Effect.Effect<void, Failure>
    /** Every store and set-aside file, the one written last first. A file that is too damaged to say so has no owner. */
    readonly list: Effect.Effect<(Listed & { readonly owner?: StateOwner })[], Failure>

    /** Empties a canvas's store for a new canvas of that name. Its cards offer the old values back. */
    readonly setAside: (owner: StateOwner) => Effect.Effect<void, Failure>
    /**
     * Brings back the values of a set-aside file: by default the one that the store mentions. Values that they replace are set
     * aside in turn. Fails as `STORE_DAMAGED` if that file still cannot be read whole.
     */
    readonly restore: (owner: StateOwner, path?: string) => Effect.Effect<void, Failure>
    /** The store stops mentioning what was set aside. The file stays. */
    readonly dismiss: (owner: StateOwner) => Effect.Effect<void, Failure>
  }
>() {}

/** How soon a write by another process is seen. */
const POLL_EVERY = '500 millis'

const keyOf = (owner: StateOwner): string =>
  'chat' in owner ? `chat ${owner.chat}` : `canvas ${owner.canvas} ${owner.workspace}`

function ownerOf(key = ''): StateOwner | undefined {
  const [, chat, canvas, workspace] = /^(?:chat (.*)|canvas (\S+) (.*))$/s.exec(key) ?? []
  if (chat !== undefined) return { chat }
  return canvas === undefined || workspace === undefined ? undefined : { canvas, workspace }
}

const plainEntries = ({ entries }: Loaded): Entry[] => entries.map(({ key, value, cards }) => ({ key, value, cards }))

function pieceOf(before: Loaded | undefined, after: Loaded, path: string): StatePiece {
  const was = new Map(before?.entries.map(entry => [entry.key, entry]))
  const kept = new Set(after.entries.map(({ key }) => key))
  const writers = after.entries.flatMap(({ key, cards }) =>
    cards && cards.join() !== was.get(key)?.cards?.join() ? [[key, cards] as const] : [],
  )
  const setAside: SetAside | undefined = after.damage ? { why: after.damage, path } : after.setAside
  return {
    revision: after.revision,
    changes: [
      ...[...was.keys()].flatMap(key => (kept.has(key) ? [] : [[key, null] as const])),
      ...after.entries.flatMap(({ key, value }) => (was.get(key)?.value === value ? [] : [[key, value] as const])),
    ],
    ...(writers.length > 0 && { writers }),
    ...(setAside && { setAside }),
  }
}

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const usage = yield* Effect.cachedWithTTL(
    Effect.orElseSucceed(stores.usage(STATE), () => 0),
    '10 seconds',
  )
  const watchers = createLatches()
  const fileOf = (owner: StateOwner): StoreFile<State> => stores.file(STATE, keyOf(owner))

  /** A change that frees room is always allowed. */
  const checkRoom = (before: State, after: State): Effect.Effect<void, CallError> =>
    Effect.gen(function* () {
      const full = (code: string, what: string, limit: number): CallError =>
        failed(code, `${what} would pass the limit of ${megabytes(limit)}, so this change was not saved.`)
      const bytes = bytesOf(after.entries)
      const growth = bytes - bytesOf(before.entries)
      if (growth <= 0) return
      if (bytes > LIMITS.storeBytes) return yield* full('STORE_FULL', 'The saved data', LIMITS.storeBytes)
      if ((yield* usage) + growth > LIMITS.allStoresBytes)
        return yield* full('ALL_STORES_FULL', 'The saved data of all cards', LIMITS.allStoresBytes)
    })

  /** Every write goes through here. `change` works on values in memory; the limits and the parts are dealt with after it. */
  function update(
    owner: StateOwner,
    change: (state: State, writing: Writing, file: StoreFile<State>) => Effect.Effect<State, Failure>,
  ): Effect.Effect<number, Failure> {
    const file = fileOf(owner)
    const written = file.update((before, writing) =>
      Effect.gen(function* () {
        const after = yield* change(before, writing, file)
        if (after === before) return before
        yield* checkRoom(before, after)
        return { ...after, entries: yield* withParts(after.entries, writing) }
      }),
    )
    return Effect.map(written, ({ revision }) => (watchers.wake(file.path), revision))
  }

  /** The state itself if it is sound. Otherwise its file is set aside, and this is what could be read of it. */
  const repaired = (state: State, loaded: Loaded, writing: Writing): Effect.Effect<State, Failure> => {
    const why = loaded.damage
    if (!why) return Effect.succeed(state)
    return Effect.map(writing.setAside, path => ({ entries: plainEntries(loaded), setAside: { why, path } }))
  }

  const write = (
    owner: StateOwner,
    changes: Changes,
    { card, expected = [] }: WriteOptions = {},
  ): Effect.Effect<Written, Failure> => {
    let outcome: Omit<Written, 'revision'>
    const written = update(owner, (found, writing, file) =>
      Effect.gen(function* () {
        let state = found
        const byKey = new Map(found.entries.map(entry => [entry.key, entry]))
        const asExpected = expected.every(([key, wanted]) => (byKey.has(key) ? hashOf(byKey.get(key)!) : null) === wanted)
        // Only now are the parts read. The usual write needs none of them.
        if (writing.unreadable || !asExpected) {
          const loaded = yield* load(file)
          const conflicts = conflictsWith(new Map(loaded.entries.map(({ key, value }) => [key, value])), expected)
          outcome = { changed: [], conflicts }
          if (conflicts.length > 0) return found
          state = yield* repaired(found, loaded, writing)
        }
        const { entries, changed } = applyChanges(state.entries, changes, card)
        outcome = { changed }
        return changed.length === 0 ? state : { ...state, entries }
      }),
    )
    return Effect.map(written, revision => ({ ...outcome, revision }))
  }

  /** Puts `entries` in place of the store's own, which are set aside if there are any. */
  const replace = (state: State, entries: Entry[], writing: Writing): Effect.Effect<State, Failure> =>
    state.entries.length === 0 && !writing.unreadable
      ? Effect.succeed({ entries })
      : Effect.map(writing.setAside, path => ({ entries, setAside: { why: 'replaced', path } }))

  const copy = (from: StateOwner, to: StateOwner, { ifMissing } = { ifMissing: false }): Effect.Effect<void, Failure> =>
    update(to, (state, writing) =>
      keyOf(from) === keyOf(to) || (ifMissing && (writing.revision > 0 || writing.unreadable))
        ? Effect.succeed(state)
        : Effect.flatMap(load(fileOf(from)), source => replace(state, plainEntries(source), writing)),
    )

  function remove(what: StateOwner | string): Effect.Effect<void, Failure> {
    const path = typeof what === 'string' ? what : fileOf(what).path
    return Effect.map(stores.remove(path), () => watchers.wake(path))
  }

  return StateFiles.of({
    exists: owner => Effect.map(fileOf(owner).stamp, stamp => stamp !== ''),
    read: owner => Effect.map(load(fileOf(owner)), ({ entries }) => entries.map(({ key, value }) => [key, value])),
    write,

    watch: (owner, emit) =>
      Effect.gen(function* () {
        const file = fileOf(owner)
        const written = yield* watchers.watch(file.path)
        let sent: Loaded | undefined
        let seen: string | undefined
        while (true) {
          const woken = yield* Effect.isSuccess(Effect.timeout(written.await, POLL_EVERY))
          yield* written.close
          const stamp = yield* file.stamp
          if (!woken && stamp === seen) continue
          seen = stamp
          const loaded = yield* load(file, sent)
          const piece = pieceOf(sent, loaded, file.path)
          if (piece.changes.length > 0 || loaded.revision !== sent?.revision || loaded.damage !== sent.damage) emit(piece)
          sent = loaded
        }
      }).pipe(Effect.scoped),

    copy,
    move: (from, to) => (keyOf(from) === keyOf(to) ? Effect.void : Effect.zipRight(copy(from, to), remove(from))),
    remove,
    list: Effect.flatMap(
      stores.list(STATE),
      Effect.forEach(listed =>
        Effect.map(stores.at(STATE, listed.path).readText, text => ({
          ...listed,
          owner: ownerOf(salvage(text?.slice(0, 8192)).key),
        })),
      ),
    ),

    setAside: owner =>
      update(owner, (state, writing) => (state.entries.length === 0 ? Effect.succeed(state) : replace(state, [], writing))),

    restore: (owner, path) =>
      update(owner, (found, writing, file) =>
        Effect.gen(function* () {
          const present = yield* load(file)
          const from = path ?? (present.damage ? file.path : present.setAside?.path)
          if (from === undefined) return found
          const kept = yield* load(stores.at(STATE, from))
          if (kept.damage === 'damaged' || (kept.revision === 0 && !kept.damage))
            return yield* failed('STORE_DAMAGED', `${from} cannot be read.`)
          const restored = new Map(kept.entries.map(({ key, value }) => [key, value]))
          const overwrites = present.entries.some(({ key, value }) => (restored.get(key) ?? value) !== value)
          if (overwrites || present.damage) yield* writing.setAside
          return { entries: [...plainEntries(present).filter(({ key }) => !restored.has(key)), ...plainEntries(kept)] }
        }),
      ),

    dismiss: owner =>
      update(owner, (found, writing, file) =>
        Effect.gen(function* () {
          const { entries, setAside } = yield* repaired(found, yield* load(file), writing)
          return setAside ? { entries } : found
        }),
      ),
  })
})

export const layer: Layer.Layer<StateFiles, never, Stores> = Layer.effect(StateFiles, make)
