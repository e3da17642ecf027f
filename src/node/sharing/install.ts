// Makes a new canvas of a bundle: whole or not at all, over nothing, and with nothing that another canvas left behind.
import { rm, rmdir } from 'node:fs/promises'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import type { Bundle } from '../../contract/calls/sharing.ts'
import { entryOf, workspacePath } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { retargetFiles } from '../../contract/retarget.ts'
import { Canvases } from '../canvas/Canvases.ts'
import { type Files, readCanvas } from '../canvas/disk.ts'
import { firstFreeId } from '../canvas/freeId.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { checkBundle, foldersOf } from './bundle.ts'

export type InstallServices = Canvases | StateFiles

export interface Destination {
  readonly workspace: string
  /** Writes a new file and its folders, by its path from the workspace. Fails if anything is there. */
  readonly create: (path: string, text: string) => Effect.Effect<void, Failure>
}

export const freeId = (workspace: string, wanted: string): Effect.Effect<string, Failure, Canvases> =>
  Effect.flatMap(Canvases, ({ records }) => firstFreeId(wanted, id => records.isTaken({ workspace, id })))

/** Removes the files that were written, and then those of the canvas's folders that are empty. */
async function takeBack(workspace: string, written: readonly string[], files: Files): Promise<void> {
  const pathOf = (file: string): string => join(workspace, workspacePath(file))
  await Promise.allSettled(written.map(file => rm(pathOf(file))))
  const deepestFirst = [...new Set(Object.keys(files).flatMap(foldersOf))].sort((a, b) => b.length - a.length)
  for (const folder of deepestFirst) await rmdir(pathOf(folder)).catch(() => {})
}

/** One at a time, so that two installs never choose the same id. */
const oneAtATime = Effect.unsafeMakeSemaphore(1).withPermits(1)

/** Gives the new canvas's id. */
export const installCanvas = (
  given: Bundle,
  { workspace, create }: Destination,
): Effect.Effect<string, Failure, InstallServices> =>
  Effect.gen(function* () {
    const states = yield* StateFiles
    const canvases = yield* Canvases
    const id = yield* freeId(workspace, (yield* checkBundle(given)).id)
    const files = retargetFiles(given.files, given.id, id)
    const { [entryOf(id)]: entry, ...modules } = files
    const owner = { workspace, canvas: id }
    const written: string[] = []
    const write = (file: string, text: string): Effect.Effect<void, Failure> =>
      Effect.tap(create(workspacePath(file), text), () => void written.push(file))

    // The entry comes last. Until it is there, nothing lists or runs the canvas, even if the process dies.
    const writeAll = Effect.gen(function* () {
      for (const [file, text] of Object.entries(modules)) yield* write(file, text)
      if (given.values.length > 0) yield* states.write(owner, given.values)
      yield* write(entryOf(id), entry!)
      yield* readCanvas(workspace, id)
    })
    const undo = Effect.zipRight(
      Effect.promise(() => takeBack(workspace, written, files)),
      given.values.length > 0 ? Effect.ignoreLogged(states.remove(owner)) : Effect.void,
    )
    // If a deleted canvas had this id, the first look would otherwise take the bundle's values for its, and set them aside.
    yield* canvases.beforeWrite({ workspace, id })
    yield* canvases.change({ workspace, id }, () => Effect.onError(writeAll, () => undo))
    return id
  }).pipe(oneAtATime)
