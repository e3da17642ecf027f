// The reader's own writes to a canvas: save, restore and Save as canvas. All go through the host, under the chat's policy.
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { CreateCanvas, RestoreVersion, SaveCanvasFile, STALE_SAVE } from '../../contract/calls/canvas.ts'
import { canvasFile, entryOf, workspacePath } from '../../contract/canvas.ts'
import { type CallError, failed, type Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { Fs } from '../../services/host/Fs.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { type Policy, SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { Router } from '../transport/Router.ts'
import { Canvases } from './Canvases.ts'
import { type Files, tooLarge } from './disk.ts'
import { firstFreeId } from './freeId.ts'
import { changedFiles, filesOf, noSuchVersion } from './history.ts'
import { suggestId } from './naming.ts'
import { writablePolicy } from './writablePolicy.ts'

const stale = (file: string): CallError => failed(STALE_SAVE, `${file} has changed on disk, so it was not overwritten.`)
const isGuard = ({ code }: Failure): boolean => code === 'FS_STALE_VERSION' || code === 'FS_NOT_OBSERVED'

const checkSize = (files: Files, file: string): Effect.Effect<void, CallError> =>
  Buffer.byteLength(Object.values(files).join('')) > LIMITS.sourceBytes ? tooLarge(file) : Effect.void

const start = Effect.gen(function* () {
  const router = yield* Router
  const policies = yield* SandboxPolicy
  const fs = yield* Fs
  const canvases = yield* Canvases
  const states = yield* StateFiles

  /** Writes only if the file still holds `expected`, or with none expected, only if there is no file. */
  const replace = (policy: Policy, file: string, expected: string | undefined, text: string): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const target = yield* fs.resolve(workspacePath(file), policy.workspaceRoot)
      if (expected === undefined) return yield* fs.writeText(target, text, policy, { kind: 'createIfAbsent' })
      const version = (yield* fs.stat(target))?.version
      if (version === undefined) return yield* stale(file)
      if (new TextDecoder().decode(yield* fs.readBytes(target, LIMITS.sourceBytes)) !== expected) return yield* stale(file)
      yield* fs.writeText(target, text, policy, { kind: 'replaceIfVersion', version })
    }).pipe(Effect.catchIf(isGuard, () => stale(file)))

  /** The host has no call that deletes. */
  const remove = ({ workspaceRoot }: Policy, file: string): Effect.Effect<void, Failure> =>
    Effect.tryPromise({
      try: () => rm(join(workspaceRoot, workspacePath(file)), { force: true }),
      catch: error => failed('FS_IO_ERROR', `Could not remove ${file}: ${(error as Error).message}`),
    })

  yield* router.serve(SaveCanvasFile, ({ chat, file, base, text }) =>
    Effect.gen(function* () {
      const id = canvasFile(file)?.id
      if (id === undefined) return yield* failed('BAD_CANVAS_FILE', `${JSON.stringify(file)} is not a file of a canvas.`)
      const policy = yield* writablePolicy(policies, chat)
      // The editor turns every line ending into LF.
      const saved = base.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
      yield* canvases.change({ workspace: policy.workspaceRoot, id }, files =>
        files[file] === base
          ? Effect.zipRight(checkSize({ ...files, [file]: saved }, file), replace(policy, file, base, saved))
          : stale(file),
      )
      return saved
    }),
  )

  yield* router.serve(RestoreVersion, ({ chat, id, number }) =>
    Effect.gen(function* () {
      const policy = yield* writablePolicy(policies, chat)
      const canvas = { workspace: policy.workspaceRoot, id }
      const wanted = filesOf(yield* canvases.history(canvas), number)
      if (!wanted) return yield* noSuchVersion(id, number)
      yield* canvases.change(canvas, files =>
        Effect.forEach(
          changedFiles(files, wanted).filter(file => canvasFile(file)?.id === id),
          file => (wanted[file] === undefined ? remove(policy, file) : replace(policy, file, files[file], wanted[file])),
          { discard: true },
        ),
      )
      return null
    }),
  )

  /** One at a time, so that two saves never choose the same id. */
  const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

  yield* router.serve(CreateCanvas, ({ chat, source, stored }) =>
    Effect.gen(function* () {
      const policy = yield* writablePolicy(policies, chat)
      const { workspaceRoot: workspace } = policy
      const id = yield* firstFreeId(suggestId(source), name => canvases.records.isTaken({ workspace, id: name }))
      const text = source.replace(/\n?$/, '\n')
      yield* checkSize({ text }, entryOf(id))
      yield* canvases.change({ workspace, id }, () => replace(policy, entryOf(id), undefined, text))
      yield* states.write({ workspace, canvas: id }, stored)
      return id
    }).pipe(Effect.uninterruptible, oneAtATime),
  )
})

export const editing: Feature = feature({
  name: 'canvas editing',
  needs: [Router, SandboxPolicy, Fs, Canvases, StateFiles],
  start,
})
