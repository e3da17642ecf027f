// Gives share, import and library the stores of a dsh home, and a workspace to write to. No dsh needs to run.
import { mkdir, realpath, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import * as Layer from 'effect/Layer'
import { failed, type Failure } from '../../contract/errors.ts'
import * as Canvases from '../../node/canvas/Canvases.ts'
import type { Destination, InstallServices } from '../../node/sharing/install.ts'
import * as StateFiles from '../../node/state/StateFiles.ts'
import * as Stores from '../../node/stores/Stores.ts'
import { Home } from '../../services/host/Home.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { DSH_OPTIONS, findDsh } from '../dsh.ts'
import { reading } from '../input.ts'

export const HOME_OPTION = { home: DSH_OPTIONS.home } as const

export const WORKSPACE_OPTION = {
  workspace: { value: 'DIR', help: 'The workspace that gets the canvas. Default: the current folder' },
} as const

/** A failure becomes a `CannotRun`. */
export async function inHome<A>(
  home: string | undefined,
  work: Effect.Effect<A, Failure, InstallServices | Stores.Stores>,
): Promise<A> {
  const services = Canvases.layer.pipe(
    Layer.provideMerge(StateFiles.layer),
    Layer.provideMerge(Stores.layer),
    Layer.provide(Layer.succeed(Home, { folder: join(findDsh({ home }).home, 'live-ui') })),
  )
  const result = await Effect.runPromise(Effect.either(Effect.provide(work, services)))
  return Either.getOrThrowWith(result, ({ message }) => new CannotRun(message))
}

async function createFile(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, text, { flag: 'wx' }).catch(async (error: NodeJS.ErrnoException) => {
    // A full disk leaves part of the file.
    if (error.code !== 'EEXIST') await rm(path, { force: true }).catch(() => {})
    throw error
  })
}

/** dsh knows a workspace by its path with links resolved, and the stores are keyed by that. */
export const destinationOf = (given = '.'): Promise<Destination> =>
  reading(given, async () => {
    const workspace = await realpath(given)
    if (!(await stat(workspace)).isDirectory()) throw new CannotRun(`${given} is not a folder.`)
    return {
      workspace,
      create: (path, text) =>
        Effect.tryPromise({
          try: () => createFile(join(workspace, path), text),
          catch: error =>
            failed('FS_IO_ERROR', `Nothing was added, since ${path} cannot be written: ${(error as Error).message}`),
        }),
    }
  })
