// What a folder of stores holds. A store is one file, and may have two companions:
//
//   <hash>.json           the store
//   <hash>.json.backup    a second copy of it
//   <hash>.json.parts/    large values that it refers to
//
// A store that was set aside is named <hash>.json.set-aside-<id>, and has companions in the same way.
import { join } from 'node:path'
import type { PlatformError } from '@effect/platform/Error'
import type { FileSystem } from '@effect/platform/FileSystem'
import * as Effect from 'effect/Effect'
import * as Option from 'effect/Option'
import { isMissing } from './claim.ts'

export const backupOf = (path: string): string => `${path}.backup`
export const partsOf = (path: string): string => `${path}.parts`

export const STORE_NAME: RegExp = /^[\da-f]{32}\.json(\.set-aside-[\w-]+)?$/

export interface Listed {
  readonly path: string
  /** With its parts, and without its backup. */
  readonly bytes: number
  /** When it was last written, in milliseconds. */
  readonly written: number
  readonly isSetAside: boolean
}

/** A folder that does not exist is empty. */
export const namesIn = (fs: FileSystem, folder: string): Effect.Effect<string[], PlatformError> =>
  Effect.catchIf(fs.readDirectory(folder), isMissing, () => Effect.succeed([]))

/** The one written last comes first. A file that goes while it is being listed is left out. */
export const listStores = (fs: FileSystem, folder: string): Effect.Effect<Listed[], PlatformError> =>
  Effect.gen(function* () {
    const names = new Set(yield* namesIn(fs, folder))
    const describe = (name: string): Effect.Effect<Listed, PlatformError> =>
      Effect.gen(function* () {
        const path = join(folder, name)
        const own = yield* fs.stat(path)
        const partNames = names.has(partsOf(name)) ? yield* namesIn(fs, partsOf(path)) : []
        const parts = yield* Effect.allSuccesses(partNames.map(part => fs.stat(join(partsOf(path), part))))
        return {
          path,
          bytes: [own, ...parts].reduce((sum, { size }) => sum + Number(size), 0),
          written: Option.getOrUndefined(own.mtime)?.getTime() ?? 0,
          isSetAside: !name.endsWith('.json'),
        }
      })
    const found = yield* Effect.allSuccesses([...names].filter(name => STORE_NAME.test(name)).map(describe), { concurrency: 8 })
    return found.sort((a, b) => b.written - a.written)
  })

/** The key is near the start of a store's file, so only this much is read of one that may be megabytes long. */
export const HEAD_BYTES = 8192

/** Throws if the start of the file holds no key. */
export const keyIn = (head: Uint8Array): string =>
  JSON.parse(/"key":\s*("(?:[^"\\]|\\.)*")/.exec(new TextDecoder().decode(head))?.[1] ?? '') as string

export const readKey = (fs: FileSystem, path: string): Effect.Effect<string, unknown> =>
  Effect.gen(function* () {
    const head = yield* Effect.flatten((yield* fs.open(path)).readAlloc(HEAD_BYTES))
    return yield* Effect.try(() => keyIn(head))
  }).pipe(Effect.scoped)

export const copyStore = (fs: FileSystem, from: string, to: string): Effect.Effect<void, PlatformError> =>
  Effect.forEach(
    [partsOf, backupOf, (path: string): string => path],
    name => Effect.catchIf(fs.copy(name(from), name(to), { overwrite: true }), isMissing, () => Effect.void),
    { discard: true },
  )

export const removeStore = (fs: FileSystem, path: string): Effect.Effect<void, PlatformError> =>
  Effect.forEach([path, backupOf(path), partsOf(path)], name => fs.remove(name, { force: true, recursive: true }), {
    discard: true,
  })
