// Files under the plugin's home that outlive a crash. Each is JSON with a format version and a revision, and is replaced whole
// by one writer at a time. One that cannot be understood reads as empty, and is set aside before anything takes its name.
import { createHash } from 'node:crypto'
import { dirname, join } from 'node:path'
import * as NodeFileSystem from '@effect/platform-node/NodeFileSystem'
import type { PlatformError } from '@effect/platform/Error'
import { FileSystem } from '@effect/platform/FileSystem'
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Option from 'effect/Option'
import * as Schedule from 'effect/Schedule'
import * as Schema from 'effect/Schema'
import type * as Scope from 'effect/Scope'
import type { Failure } from '../../contract/errors.ts'
import { derived, type Feature } from '../../services/Graph.ts'
import { Home } from '../../services/host/Home.ts'
import { claim, CLAIM_MS, Contended, isMissing, writeSynced } from './claim.ts'
import { backupOf, copyStore, type Listed, listStores, namesIn, partsOf, readKey, removeStore } from './folder.ts'
import { makeKeyedMutex } from './keyedMutex.ts'

/** A kind of store. `name` is also its folder. Raise `version` whenever an older release could not read the data. */
export interface Format<A> {
  readonly name: string
  readonly version: number
  readonly schema: Schema.Schema<A>
  readonly empty: A
  /** By earlier version: turns its data into today's. The file itself changes only with the next write. */
  readonly migrations?: Readonly<Record<number, (data: unknown) => Option.Option<A>>>
  /** Each write also leaves a second copy. */
  readonly backup?: boolean
  /** The names of the parts that the data refers to. A write deletes all others. */
  readonly parts?: (value: A) => readonly string[]
}

export interface Stored<A> {
  /** 0 for a store that has no file. It grows by one with each write. */
  readonly revision: number
  readonly value: A
  /** The file is damaged, or of a later format version, so `value` is the format's empty one. */
  readonly unreadable?: boolean
}

/** `DISK_FULL`, `STORE_BUSY` or `STORE_IO`. The file is as it was before. */
export class StoreError extends Data.TaggedError('StoreError')<Failure> {}

/** What a change can use while it has the store to itself. */
export interface Writing {
  readonly revision: number
  readonly unreadable: boolean
  /** Puts a text on disk beside the store, and gives its name. It stays for as long as the data refers to it. */
  readonly addPart: (text: string) => Effect.Effect<string, StoreError>
  /** Keeps a copy of the store as it is now, and gives the copy's path. */
  readonly setAside: Effect.Effect<string, StoreError>
}

export interface StoreReader<A> {
  readonly path: string
  readonly read: Effect.Effect<Stored<A>, StoreError>
  readonly readBackup: Effect.Effect<Stored<A>, StoreError>
  /** The file's own text, whatever it holds. These two give undefined when there is no such file. */
  readonly readText: Effect.Effect<string | undefined, StoreError>
  readonly readPart: (name: string) => Effect.Effect<string | undefined, StoreError>
}

export interface StoreFile<A> extends StoreReader<A> {
  /** Answers once the result is on disk. `change` may run more than once; if it returns its argument, nothing is written. */
  readonly update: <E = never>(
    change: (value: A, writing: Writing) => Effect.Effect<A, E>,
  ) => Effect.Effect<Stored<A>, E | StoreError>
  /** Cheap, and different after a write by any process. */
  readonly stamp: Effect.Effect<string>
}

type Named = { readonly name: string }

export class Stores extends Context.Tag('dsh-live-ui/Stores')<
  Stores,
  {
    /** `key` is any text. */
    readonly file: <A>(format: Format<A>, key: string) => StoreFile<A>
    /** Reads a path from `list` or `setAside`. */
    readonly at: <A>(format: Format<A>, path: string) => StoreReader<A>
    /** The stores of a format, and those that were set aside. The one written last comes first. */
    readonly list: (format: Named) => Effect.Effect<Listed[], StoreError>
    /** The keys of a format's stores, without those that were set aside or are too damaged to say. */
    readonly keys: (format: Named) => Effect.Effect<string[], StoreError>
    /** Deletes a store, or one that was set aside, for good. `path` must be one of this service's own. */
    readonly remove: (path: string) => Effect.Effect<void, StoreError>
    /** The bytes that all stores of a format take, without those that were set aside. */
    readonly usage: (format: Named) => Effect.Effect<number, StoreError>
    /** Deletes the stores of a format that were written longest ago, until the rest fit. */
    readonly prune: (format: Named, maxBytes: number) => Effect.Effect<void, StoreError>
  }
>() {}

const whileContended = Schedule.spaced('15 millis').pipe(Schedule.jitteredWith({ min: 0, max: 2 }), Schedule.upTo(CLAIM_MS * 2))

const isContended = (error: unknown): error is Contended => error instanceof Contended

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)

function storeError(error: PlatformError | Contended, folder: string): StoreError {
  const failure = (code: string, message: string): StoreError => new StoreError({ code, message, denied: false })
  if (isContended(error)) return failure('STORE_BUSY', `Another process keeps a file in ${folder} busy. Nothing was saved.`)
  const { code } = (error.cause ?? {}) as NodeJS.ErrnoException
  return code === 'ENOSPC' || code === 'EDQUOT'
    ? failure('DISK_FULL', `The disk that holds ${folder} is full. Nothing was saved, and earlier data is intact.`)
    : failure('STORE_IO', `Could not use ${folder}: ${error.description ?? error.message}`)
}

const decodeEnvelope = Schema.decodeOption(
  Schema.parseJson(Schema.Struct({ format: Schema.String, version: Schema.Int, revision: Schema.Int, data: Schema.Unknown })),
)

function decode<A>(format: Format<A>, text: string | undefined): Stored<A> {
  if (text === undefined) return { revision: 0, value: format.empty }
  return decodeEnvelope(text).pipe(
    Option.filter(envelope => envelope.format === format.name),
    Option.flatMap(({ version, revision, data }) => {
      const decodeData = version === format.version ? Schema.decodeUnknownOption(format.schema) : format.migrations?.[version]
      return Option.map(decodeData?.(data) ?? Option.none(), value => ({ revision, value }))
    }),
    Option.getOrElse(() => ({ revision: 0, value: format.empty, unreadable: true })),
  )
}

export const make: Effect.Effect<Context.Tag.Service<Stores>, never, Home | FileSystem | Scope.Scope> = Effect.gen(function* () {
  const fs = yield* FileSystem
  const home = yield* Home
  const withLock = yield* makeKeyedMutex

  const explained = <A>(path: string, step: Effect.Effect<A, PlatformError>): Effect.Effect<A, StoreError> =>
    Effect.mapError(step, error => storeError(error, dirname(path)))

  function at<A>(format: Format<A>, path: string): StoreReader<A> {
    const textOf = (file: string): Effect.Effect<string | undefined, StoreError> =>
      explained(
        path,
        Effect.catchIf(fs.readFileString(file), isMissing, () => Effect.succeed(undefined)),
      )
    return {
      path,
      read: Effect.map(textOf(path), text => decode(format, text)),
      readBackup: Effect.map(textOf(backupOf(path)), text => decode(format, text)),
      readText: textOf(path),
      readPart: name => textOf(join(partsOf(path), name)),
    }
  }

  /** Runs `work` while no other writer, in any process, has the store. `commit` replaces the file and ends the claim. */
  function claimed<A, E>(
    path: string,
    work: (commit: (text: string) => Effect.Effect<void, StoreError | Contended>) => Effect.Effect<A, E, Scope.Scope>,
  ): Effect.Effect<A, Exclude<E, Contended> | StoreError> {
    const explain = (error: PlatformError | Contended): StoreError | Contended =>
      isContended(error) ? error : storeError(error, dirname(path))
    return Effect.mapError(claim(fs, path), explain).pipe(
      Effect.flatMap(commit => work(text => Effect.mapError(commit(text), explain))),
      Effect.scoped,
      Effect.retry({ while: isContended, schedule: whileContended }),
      Effect.mapError(error => (isContended(error) ? storeError(error, dirname(path)) : (error as Exclude<E, Contended>))),
      attempts => withLock(path, attempts),
    )
  }

  function file<A>(format: Format<A>, key: string): StoreFile<A> {
    const path = join(home.folder, format.name, `${digest(key)}.json`)
    const reader = at(format, path)
    const removeParts = (names: readonly string[]): Effect.Effect<void> =>
      Effect.forEach(names, name => Effect.ignore(fs.remove(join(partsOf(path), name))), { discard: true })

    /** The copy is named after its text, so a write that fails and is tried again leaves one copy and not many. */
    const setAside = Effect.gen(function* () {
      const aside = `${path}.set-aside-${digest((yield* reader.readText) ?? '')}`
      yield* explained(path, copyStore(fs, path, aside))
      yield* Effect.logWarning(`dsh-live-ui set a store aside, as ${aside}`)
      return aside
    })

    const update: StoreFile<A>['update'] = change =>
      claimed(path, commit =>
        Effect.gen(function* () {
          const before = yield* reader.read
          // Listed under the claim, so that the parts of the next writer are never among them.
          const oldParts = format.parts ? yield* explained(path, namesIn(fs, partsOf(path))) : []
          let uncommitted: string[] = []
          yield* Effect.addFinalizer(() => removeParts(uncommitted))
          const writing: Writing = {
            revision: before.revision,
            unreadable: before.unreadable === true,
            setAside: yield* Effect.cached(setAside),
            addPart(text) {
              const name = crypto.randomUUID()
              uncommitted.push(name)
              return Effect.as(explained(path, writeSynced(fs, join(partsOf(path), name), text)), name)
            },
          }
          const value = yield* change(before.value, writing)
          if (value === before.value) return before
          if (before.unreadable) yield* writing.setAside
          const revision = before.revision + 1
          const text = JSON.stringify({ format: format.name, version: format.version, key, revision, data: value })
          yield* Effect.uninterruptible(Effect.tap(commit(text), () => void (uncommitted = [])))
          if (format.backup) yield* Effect.ignore(fs.writeFileString(backupOf(path), text, { mode: 0o600 }))
          const used = new Set(format.parts?.(value))
          yield* removeParts(oldParts.filter(name => !used.has(name)))
          return { revision, value }
        }),
      ) as never

    return {
      ...reader,
      update,
      stamp: Effect.match(fs.stat(path), {
        onFailure: () => '',
        onSuccess: info => `${Option.getOrNull(info.ino)} ${Option.getOrNull(info.mtime)?.getTime()} ${info.size}`,
      }),
    }
  }

  function list(format: Named): Effect.Effect<Listed[], StoreError> {
    const folder = join(home.folder, format.name)
    return Effect.mapError(listStores(fs, folder), error => storeError(error, folder))
  }
  const inUse = (format: Named): Effect.Effect<Listed[], StoreError> =>
    Effect.map(list(format), all => all.filter(({ isSetAside }) => !isSetAside))

  /** A file is named after its key, so a key that was read once holds for good. */
  const keysByName = new Map<string, string>()
  const keys = (format: Named): Effect.Effect<string[], StoreError> =>
    Effect.gen(function* () {
      const folder = join(home.folder, format.name)
      const names = (yield* Effect.mapError(namesIn(fs, folder), error => storeError(error, folder))).filter(name =>
        name.endsWith('.json'),
      )
      const learn = (name: string): Effect.Effect<void> =>
        Effect.ignore(Effect.map(readKey(fs, join(folder, name)), key => keysByName.set(name, key)))
      yield* Effect.forEach(
        names.filter(name => !keysByName.has(name)),
        learn,
        { concurrency: 8 },
      )
      return names.flatMap(name => keysByName.get(name) ?? [])
    })

  return {
    file,
    keys,
    at,
    list,
    remove: path => claimed(path, () => explained(path, removeStore(fs, path))),
    usage: format => Effect.map(inUse(format), files => files.reduce((sum, { bytes }) => sum + bytes, 0)),
    prune: (format, maxBytes) =>
      Effect.gen(function* () {
        let total = 0
        for (const { path, bytes } of yield* inUse(format)) {
          total += bytes
          if (total > maxBytes) yield* explained(path, removeStore(fs, path))
        }
      }),
  }
})

/** On whichever FileSystem is provided. */
export const layerWithoutDisk: Layer.Layer<Stores, never, Home | FileSystem> = Layer.scoped(Stores, make)

export const layer: Layer.Layer<Stores, never, Home> = Layer.provide(layerWithoutDisk, NodeFileSystem.layer)

export const feature: Feature = derived(Stores, [Home], layer)
