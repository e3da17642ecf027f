// A card's write, which may be made on condition that the file still holds what the card last saw.
import { isUtf8 } from 'node:buffer'
import * as Effect from 'effect/Effect'
import { failed, type Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { Fs, type FsTarget, type WriteGuard } from '../../services/host/Fs.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { readable } from './access.ts'

type Content = string | Uint8Array

const changed = (path: string): Effect.Effect<never, Failure> =>
  failed('FS_CHANGED', `${JSON.stringify(path)} has changed since it was read, so nothing was written.`)

/** Text is compared as `readFile` gives it: without a byte order mark. */
function holds(bytes: Uint8Array, expected: Content): boolean {
  if (typeof expected !== 'string') return Buffer.compare(bytes, expected) === 0
  return isUtf8(bytes) && new TextDecoder().decode(bytes) === expected.replace(/^\uFEFF/, '')
}

/** The version is taken before the content is compared, so the host refuses the write after any change from then on. */
const guardFor = (path: string, target: FsTarget, expected: Content): Effect.Effect<WriteGuard, Failure, Fs> =>
  Effect.gen(function* () {
    const fs = yield* Fs
    const info = yield* fs.stat(target)
    if (!info) return expected.length === 0 ? { kind: 'createIfAbsent' } : yield* changed(path)
    const isSame = holds(yield* fs.readBytes(target, LIMITS.fileBytes), expected)
    return isSame ? { kind: 'replaceIfVersion', version: info.version ?? '' } : yield* changed(path)
  })

const RACED = ['FS_STALE_VERSION', 'FS_NOT_OBSERVED', 'FS_NOT_FOUND']

export const write = (
  chat: string,
  path: string,
  content: Content,
  expected: Content | undefined,
): Effect.Effect<void, Failure, Fs | SandboxPolicy> =>
  Effect.gen(function* () {
    const fs = yield* Fs
    const policy = yield* (yield* SandboxPolicy).resolve(chat)
    const put = (target: FsTarget, guard?: WriteGuard): Effect.Effect<void, Failure> =>
      typeof content === 'string' ? fs.writeText(target, content, policy, guard) : fs.writeBytes(target, content, policy, guard)
    if (expected === undefined) return yield* put(yield* fs.resolve(path, policy.workspaceRoot))
    // The answer tells what the file holds, so the card must be allowed to read it.
    const { target } = yield* readable(chat, path)
    yield* guardFor(path, target, expected).pipe(
      Effect.flatMap(guard => put(target, guard)),
      Effect.catchAll(error => (RACED.includes(error.code) ? changed(path) : Effect.fail(error))),
    )
  })
