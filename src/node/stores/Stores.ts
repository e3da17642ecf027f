// Files under the plugin's home that outlive a crash. Each is JSON with a format version and a revision, and is replaced whole
// by one writer at a time. One that cannot be understood reads as empty, and is set aside before anything takes its name.
import { createHash, randomUUID } from 'node:crypto'
import { join } from 'node:path'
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
import type { Failure } from '../../contract/errors.ts'
import { derived, type Feature } from '../../services/Graph.ts'
import { Home } from '../../services/host/Home.ts'
import { claim, CLAIM_MS, Contended, isMissing } from './claim.ts'
import { createTurns } from './turns.ts'

/** A kind of store. `name` is also its folder. Raise `version` whenever an older release could not read the data. */
export interface Format<A> {
  readonly name: string
  readonly version: number
  readonly schema: Schema.Schema<A>
  readonly empty: A
}

/** `revision` is 0 for a store that has no file, and grows by one with each write. */
export interface Stored<A> {
  readonly revision: number
  readonly value: A
}

/** `DISK_FULL`, `STORE_BUSY` or `STORE_IO`. The file is as it was before. */
export class StoreError extends Data.TaggedError('StoreError')<Failure> {}

export interface StoreFile<A> {
  readonly path: string
  readonly read: Effect.Effect<Stored<A>, StoreError>
  /** Answers once the result is on disk. `change` may run more than once; if it returns its argument, nothing is written. */
  readonly update: <E = never>(change: (value: A) => Effect.Effect<A, E>) => Effect.Effect<Stored<A>, E | StoreError>
  /** Cheap, and different after a write by any process. */
  readonly stamp: Effect.Effect<string>
}

export class Stores extends Context.Tag('dsh-live-ui/Stores')<
  Stores,
  {
    /** `key` is any text. */
    readonly file: <A>(format: Format<A>, key: string) => StoreFile<A>
    /** The bytes that all stores of a format take. */
    readonly usage: (format: { readonly name: string }) => Effect.Effect<number, StoreError>
    /** Deletes the stores of a format that were written longest ago, until the rest fit. */
    readonly prune: (format: { readonly name: string }, maxBytes: number) => Effect.Effect<void, StoreError>
  }
>() {}

const STORE_NAME = /^[\da-f]{32}\.json$/

const patience = Schedule.spaced('15 millis').pipe(Schedule.jitteredWith({ min: 0, max: 2 }), Schedule.upTo(CLAIM_MS * 2))

function storeError(error: PlatformError | Contended, folder: string): StoreError {
  const failure = (code: string, message: string): StoreError => new StoreError({ code, message, denied: false })
  if (error._tag === 'Contended')
    return failure('STORE_BUSY', `Another process keeps a file in ${folder} busy. Nothing was saved.`)
  const { code } = (error.cause ?? {}) as NodeJS.ErrnoException
  return code === 'ENOSPC' || code === 'EDQUOT'
    ? failure('DISK_FULL', `The disk that holds ${folder} is full. Nothing was saved, and earlier data is intact.`)
    : failure('STORE_IO', `Could not use ${folder}: ${error.description ?? error.message}`)
}

const envelope = <A>(format: Format<A>) =>
  Schema.parseJson(
    Schema.Struct({
      format: Schema.Literal(format.name),
      version: Schema.Literal(format.version),
      revision: Schema.Int,
      data: format.schema,
    }),
  )

export const make: Effect.Effect<Context.Tag.Service<Stores>, never, Home | FileSystem> = Effect.gen(function* () {
  const fs = yield* FileSystem
  const home = yield* Home
  const inTurn = createTurns()

  function file<A>(format: Format<A>, key: string): StoreFile<A> {
    const folder = join(home.folder, format.name)
    const path = join(folder, `${createHash('sha256').update(key).digest('hex').slice(0, 32)}.json`)
    const empty: Stored<A> = { revision: 0, value: format.empty }
    const decode = Schema.decodeOption(envelope(format))
    const explain = (error: PlatformError | Contended): StoreError => storeError(error, folder)

    /** None for a file that is damaged, or of another format version. */
    const load: Effect.Effect<Option.Option<Stored<A>>, PlatformError> = fs.readFileString(path).pipe(
      Effect.map(text => Option.map(decode(text), ({ revision, data }) => ({ revision, value: data }))),
      Effect.catchIf(isMissing, () => Effect.succeedSome(empty)),
    )

    const setAside = Effect.suspend(() => {
      const aside = `${path}.set-aside-${randomUUID()}`
      return Effect.zipRight(
        fs.rename(path, aside),
        Effect.logWarning(`dsh-live-ui could not read a store, and kept it as ${aside}`),
      )
    })

    const busy = <B, R>(step: Effect.Effect<B, PlatformError | Contended, R>): Effect.Effect<B, StoreError | Contended, R> =>
      Effect.mapError(step, error => (error._tag === 'Contended' ? error : explain(error)))

    const attempt = <E>(change: (value: A) => Effect.Effect<A, E>): Effect.Effect<Stored<A>, E | StoreError | Contended> =>
      Effect.gen(function* () {
        const commit = yield* busy(claim(fs, path))
        const found = yield* busy(load)
        const before = Option.getOrElse(found, () => empty)
        const value = yield* change(before.value)
        if (value === before.value) return before
        if (Option.isNone(found)) yield* busy(setAside)
        const revision = before.revision + 1
        yield* busy(commit(JSON.stringify({ format: format.name, version: format.version, key, revision, data: value })))
        return { revision, value }
      }).pipe(Effect.scoped)

    const isContended = (error: unknown): error is Contended => error instanceof Contended

    return {
      path,
      read: Effect.mapBoth(load, { onFailure: explain, onSuccess: Option.getOrElse(() => empty) }),
      update: <E>(change: (value: A) => Effect.Effect<A, E>) =>
        inTurn(path, Effect.retry(attempt(change), { while: isContended, schedule: patience })).pipe(
          Effect.mapError(error => (isContended(error) ? explain(error) : error)),
        ),
      stamp: Effect.match(fs.stat(path), {
        onFailure: () => '',
        onSuccess: info => `${Option.getOrNull(info.ino)} ${Option.getOrNull(info.mtime)?.getTime()} ${info.size}`,
      }),
    }
  }

  /** Newest first. */
  const list = (folder: string): Effect.Effect<{ path: string; bytes: number; written: number }[], PlatformError> =>
    Effect.gen(function* () {
      const names = yield* Effect.catchIf(fs.readDirectory(folder), isMissing, () => Effect.succeed([]))
      const paths = names.filter(name => STORE_NAME.test(name)).map(name => join(folder, name))
      const found = yield* Effect.allSuccesses(
        paths.map(path =>
          Effect.map(fs.stat(path), ({ size, mtime }) => ({
            path,
            bytes: Number(size),
            written: Option.getOrUndefined(mtime)?.getTime() ?? 0,
          })),
        ),
        { concurrency: 8 },
      )
      return found.sort((a, b) => b.written - a.written)
    })

  return {
    file,
    usage(format) {
      const folder = join(home.folder, format.name)
      return Effect.mapBoth(list(folder), {
        onFailure: error => storeError(error, folder),
        onSuccess: files => files.reduce((sum, { bytes }) => sum + bytes, 0),
      })
    },
    prune(format, maxBytes) {
      const folder = join(home.folder, format.name)
      return Effect.gen(function* () {
        let total = 0
        for (const { path, bytes } of yield* list(folder)) {
          total += bytes
          if (total > maxBytes) yield* fs.remove(path, { force: true })
        }
      }).pipe(Effect.mapError(error => storeError(error, folder)))
    },
  }
})

/** On whichever FileSystem is provided. */
export const layerWithoutDisk: Layer.Layer<Stores, never, Home | FileSystem> = Layer.effect(Stores, make)

export const layer: Layer.Layer<Stores, never, Home> = Layer.provide(layerWithoutDisk, NodeFileSystem.layer)

export const feature: Feature = derived(Stores, [Home], layer)
