// Persisted state: one store of text by key for each chat, and one for each canvas file.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Schema from 'effect/Schema'
import type { Changes, StoreRef } from '../../contract/calls/state.ts'
import { isCanvasId } from '../../contract/canvas.ts'
import { type CallError, failed, type Failure } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { type Format, type Stored, type StoreFile, Stores } from '../stores/Stores.ts'
import { createTurns } from '../stores/turns.ts'

export type Entries = readonly (readonly [key: string, value: string])[]

const STATE: Format<Entries> = {
  name: 'state',
  version: 1,
  schema: Schema.Array(Schema.Tuple(Schema.String, Schema.String)),
  empty: [],
}

export interface Update {
  readonly revision: number
  readonly changes: Changes
}

/** Each method refuses a chat that the host does not know. */
export class States extends Context.Tag('dsh-live-ui/States')<
  States,
  {
    readonly read: (store: StoreRef) => Effect.Effect<Entries, Failure>
    /** Makes all the changes or none, and answers once they are on disk, with those that made a difference. */
    readonly write: (store: StoreRef, changes: Changes) => Effect.Effect<Update, Failure>
    /** Emits the whole store, then what each write changed. */
    readonly watch: (store: StoreRef, emit: (update: Update) => void) => Effect.Effect<never, Failure>
  }
>() {}

/** How soon a write by another process is seen. */
const LOOK_EVERY = '500 millis'

const bytesOf = (entries: Entries): number =>
  entries.reduce((sum, [key, value]) => sum + Buffer.byteLength(key) + Buffer.byteLength(value), 0)

function difference(before: Entries, after: Entries): Changes {
  const was = new Map(before)
  const is = new Map(after)
  return [
    ...before.flatMap(([key]) => (is.has(key) ? [] : [[key, null] as const])),
    ...after.filter(([key, value]) => was.get(key) !== value),
  ]
}

function applied(entries: Entries, changes: Changes): Entries {
  const values = new Map(entries)
  for (const [key, value] of changes) {
    if (value === null) values.delete(key)
    else values.set(key, value)
  }
  return [...values]
}

const full = (what: string, limit: number, advice: string): CallError =>
  failed('STORE_FULL', `${what} would pass the limit of ${megabytes(limit)}, so this change was not saved. ${advice}`)

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const policies = yield* SandboxPolicy
  const usage = yield* Effect.cachedWithTTL(
    Effect.orElseSucceed(stores.usage(STATE), () => 0),
    '10 seconds',
  )
  /** A store is read or written, and its watchers told, in one turn: so they hear of revisions in order. */
  const inTurn = createTurns()
  const watchers = new Set<{ readonly path: string; readonly see: (stored: Stored<Entries>) => void }>()

  const fileOf = ({ chat, canvas }: StoreRef): Effect.Effect<StoreFile<Entries>, Failure> =>
    Effect.flatMap(policies.resolve(chat), ({ workspaceRoot }) => {
      if (canvas === undefined) return Effect.succeed(stores.file(STATE, `chat ${chat}`))
      if (!isCanvasId(canvas)) return Effect.fail(failed('BAD_CANVAS_ID', `${JSON.stringify(canvas)} is no canvas id.`))
      return Effect.succeed(stores.file(STATE, `canvas ${canvas} ${workspaceRoot}`))
    })

  /** A change that frees room is always allowed. */
  const checkRoom = (before: Entries, after: Entries): Effect.Effect<void, CallError> =>
    Effect.gen(function* () {
      const bytes = bytesOf(after)
      const growth = bytes - bytesOf(before)
      if (growth <= 0) return
      if (bytes > LIMITS.storeBytes) return yield* full('The stored state', LIMITS.storeBytes, 'Remove some, or reset the card.')
      if ((yield* usage) + growth > LIMITS.allStoresBytes) {
        return yield* full('The stored state of all cards', LIMITS.allStoresBytes, 'Reset cards that you no longer use.')
      }
    })

  return States.of({
    read: store => Effect.flatMap(fileOf(store), file => Effect.map(file.read, ({ value }) => value)),

    write: (store, wanted) =>
      Effect.flatMap(fileOf(store), file => {
        let changes: Changes = []
        const update = file.update(before => {
          const after = applied(before, wanted)
          changes = difference(before, after)
          return changes.length === 0 ? Effect.succeed(before) : Effect.as(checkRoom(before, after), after)
        })
        return inTurn(
          file.path,
          Effect.map(update, stored => {
            for (const watcher of watchers) if (watcher.path === file.path) watcher.see(stored)
            return { revision: stored.revision, changes }
          }),
        )
      }),

    watch: (store, emit) =>
      Effect.gen(function* () {
        const file = yield* fileOf(store)
        let sent: Stored<Entries> | undefined
        const see = (stored: Stored<Entries>): void => {
          const changes = difference(sent?.value ?? [], stored.value)
          if (changes.length > 0 || stored.revision !== sent?.revision) emit({ revision: stored.revision, changes })
          sent = stored
        }
        const watcher = { path: file.path, see }
        watchers.add(watcher)
        yield* Effect.addFinalizer(() => Effect.sync(() => watchers.delete(watcher)))
        let seen: string | undefined
        const look = Effect.gen(function* () {
          const stamp = yield* file.stamp
          if (stamp !== seen) yield* inTurn(file.path, Effect.map(file.read, see))
          seen = stamp
        })
        return yield* Effect.forever(Effect.zipRight(look, Effect.sleep(LOOK_EVERY)))
      }).pipe(Effect.scoped),
  })
})

export const layer: Layer.Layer<States, never, Stores | SandboxPolicy> = Layer.effect(States, make)
