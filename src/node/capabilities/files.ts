// Serves $dsh/fs. A card's reads do not show in the transcript, so they stay in the workspace unless the chat has Full access.
import * as Effect from 'effect/Effect'
import { ReadBytes, ReadDirectory, ReadFile, WriteFile } from '../../contract/calls/capabilities.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { Fs, type FsError, fsError, type FsTarget } from '../../services/host/Fs.ts'
import * as Graph from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Router } from '../transport/Router.ts'
import { createQueue } from './checks.ts'
import { NEEDS } from './offers.ts'

interface Readable {
  readonly target: FsTarget
  readonly mayRead: (other: FsTarget) => boolean
}

const tooLarge = (path: string): FsError =>
  fsError('FS_TOO_LARGE', `${JSON.stringify(path)} is over the limit of ${megabytes(LIMITS.fileBytes)} for one file.`)

export const feature: Graph.Feature = Graph.feature({
  name: '$dsh/fs',
  needs: [Router, ...NEEDS['$dsh/fs']],
  start: Effect.gen(function* () {
    const router = yield* Router
    const policies = yield* SandboxPolicy
    const fs = yield* Fs
    const reads = createQueue('file reads', LIMITS.concurrentReads)
    // One at a time, so that of two saves the later one stays.
    const writes = createQueue('file writes', 1)

    const readable = (chat: string, path: string): Effect.Effect<Readable, Failure> =>
      Effect.gen(function* () {
        const { mode, workspaceRoot } = yield* policies.resolve(chat)
        const root = yield* fs.resolve(workspaceRoot, workspaceRoot)
        const mayRead = (other: FsTarget): boolean => mode === 'danger-full-access' || fs.contains(root, other)
        const target = yield* fs.resolve(path || '.', workspaceRoot)
        if (mayRead(target)) return { target, mayRead }
        const message = `${JSON.stringify(path)} is outside the workspace. A card can read there only in a chat with Full access.`
        return yield* fsError('FS_SANDBOX_DENIED', message)
      })

    const readableFile = (chat: string, path: string): Effect.Effect<FsTarget, Failure> =>
      Effect.gen(function* () {
        const { target } = yield* readable(chat, path)
        const info = yield* fs.stat(target)
        return (info?.size ?? 0) > LIMITS.fileBytes && info?.type === 'file' ? yield* tooLarge(path) : target
      })

    yield* router.serve(ReadFile, ({ chat, path }) => reads(Effect.flatMap(readableFile(chat, path), fs.readText)))

    yield* router.serve(ReadBytes, ({ chat, path }) =>
      readableFile(chat, path).pipe(
        Effect.flatMap(target => fs.readBytes(target, LIMITS.fileBytes)),
        Effect.map(bytes => Buffer.from(bytes).toString('base64')),
        reads,
      ),
    )

    yield* router.serve(ReadDirectory, ({ chat, path }) =>
      Effect.gen(function* () {
        const { target: folder, mayRead } = yield* readable(chat, path)
        const entries = yield* fs.list(folder)
        return entries.flatMap(({ name, type, size, target }) =>
          type === 'other' ? [] : { name, type, ...(type === 'file' && mayRead(target) && { size }) },
        )
      }).pipe(reads),
    )

    yield* router.serve(WriteFile, ({ chat, path, text }) => {
      if (Buffer.byteLength(text) > LIMITS.fileBytes) return tooLarge(path)
      return Effect.gen(function* () {
        const policy = yield* policies.resolve(chat)
        yield* fs.writeText(yield* fs.resolve(path, policy.workspaceRoot), text, policy)
        return null
      }).pipe(writes)
    })
  }),
})
