// Which files a card may read. Its reads do not show in the transcript, so they stay in the workspace unless the chat has Full access.
import * as Effect from 'effect/Effect'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { Fs, type FsError, fsError, type FsTarget } from '../../services/host/Fs.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'

export interface Readable {
  readonly target: FsTarget
  readonly mayRead: (other: FsTarget) => boolean
}

export const tooLarge = (path: string): FsError =>
  fsError('FS_TOO_LARGE', `${JSON.stringify(path)} is over the limit of ${megabytes(LIMITS.fileBytes)} for one file.`)

export const readable = (chat: string, path: string): Effect.Effect<Readable, Failure, Fs | SandboxPolicy> =>
  Effect.gen(function* () {
    const fs = yield* Fs
    const { mode, workspaceRoot } = yield* (yield* SandboxPolicy).resolve(chat)
    const root = yield* fs.resolve(workspaceRoot, workspaceRoot)
    const mayRead = (other: FsTarget): boolean => mode === 'danger-full-access' || fs.contains(root, other)
    const target = yield* fs.resolve(path || '.', workspaceRoot)
    if (mayRead(target)) return { target, mayRead }
    const message = `${JSON.stringify(path)} is outside the workspace. A card can read there only in a chat with Full access.`
    return yield* fsError('FS_SANDBOX_DENIED', message)
  })

/** As `readable`, and within the size limit. */
export const readableFile = (chat: string, path: string): Effect.Effect<FsTarget, Failure, Fs | SandboxPolicy> =>
  Effect.gen(function* () {
    const { target } = yield* readable(chat, path)
    const info = yield* (yield* Fs).stat(target)
    return (info?.size ?? 0) > LIMITS.fileBytes && info?.type === 'file' ? yield* tooLarge(path) : target
  })
