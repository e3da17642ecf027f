// One writer at a time for a file, across processes. The claim is the temporary file itself: a writer creates its own, and
// goes on only if it then finds no other. Renaming it commits the write and ends the claim in one step, so a writer whose
// claim was taken for dead cannot commit.
import { randomUUID } from 'node:crypto'
import { basename, dirname, join } from 'node:path'
import type { PlatformError } from '@effect/platform/Error'
import type { FileSystem } from '@effect/platform/FileSystem'
import * as Data from 'effect/Data'
import * as Effect from 'effect/Effect'
import * as Option from 'effect/Option'
import type * as Scope from 'effect/Scope'

/** No write takes this long. It frees a file whose writer hangs, or whose process id has been given to another. */
export const CLAIM_MS = 10_000

/** Another writer has the file. Nothing was written; start again from the read. */
export class Contended extends Data.TaggedError('Contended') {}

export type Commit = (text: string) => Effect.Effect<void, PlatformError | Contended>

export const isMissing = (error: PlatformError): boolean => error._tag === 'SystemError' && error.reason === 'NotFound'

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** Whether another's claim still holds. One that does not is removed. */
const holds = (fs: FileSystem, path: string): Effect.Effect<boolean, PlatformError> =>
  Effect.gen(function* () {
    const { mtime } = yield* fs.stat(path)
    const age = Math.abs(Date.now() - (Option.getOrUndefined(mtime)?.getTime() ?? 0))
    if (age < CLAIM_MS && isRunning(Number(path.split('.').at(-2)))) return true
    yield* fs.remove(path)
    return false
  }).pipe(Effect.catchIf(isMissing, () => Effect.succeed(false)))

/** Makes a rename outlive a power cut. Windows cannot open a folder, and does not need to. */
const syncFolder = (fs: FileSystem, folder: string): Effect.Effect<void> =>
  Effect.ignore(Effect.scoped(Effect.flatMap(fs.open(folder), handle => handle.sync)))

/** Creates a file, and answers once it would outlive a power cut. */
export const writeSynced = (fs: FileSystem, path: string, text: string): Effect.Effect<void, PlatformError> =>
  Effect.gen(function* () {
    yield* fs.makeDirectory(dirname(path), { recursive: true, mode: 0o700 })
    const file = yield* fs.open(path, { flag: 'wx', mode: 0o600 })
    yield* file.writeAll(Buffer.from(text))
    yield* file.sync
    yield* syncFolder(fs, dirname(path))
  }).pipe(Effect.scoped)

/** Holds `target` until the Scope closes or the commit, which can be used once, has put the text on disk in its place. */
export const claim = (fs: FileSystem, target: string): Effect.Effect<Commit, PlatformError | Contended, Scope.Scope> =>
  Effect.gen(function* () {
    const folder = join(dirname(target), '.writing')
    const prefix = `${basename(target)}.`
    const name = `${prefix}${process.pid}.${randomUUID()}`
    const temporary = join(folder, name)
    yield* fs.makeDirectory(folder, { recursive: true, mode: 0o700 })
    yield* Effect.acquireRelease(Effect.scoped(fs.open(temporary, { flag: 'wx', mode: 0o600 })), () =>
      Effect.ignore(fs.remove(temporary)),
    )
    for (const other of yield* fs.readDirectory(folder)) {
      const held = holds(fs, join(folder, other))
      // What a crash left of a write to another file may have no later writer to clear it.
      if (!other.startsWith(prefix)) yield* Effect.ignore(held)
      else if (other !== name && (yield* held)) return yield* new Contended()
    }
    return (text: string) =>
      Effect.gen(function* () {
        const file = yield* fs.open(temporary, { flag: 'r+' })
        yield* file.writeAll(Buffer.from(text))
        yield* file.sync
      }).pipe(
        Effect.scoped,
        Effect.zipRight(fs.rename(temporary, target)),
        Effect.catchIf(isMissing, () => new Contended()),
        Effect.zipRight(syncFolder(fs, dirname(target))),
        Effect.uninterruptible,
      )
  })
