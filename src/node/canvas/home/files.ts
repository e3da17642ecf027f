// Moves and copies a canvas's files. The host has no call for either, so the caller checks the chat's policy first.
import { constants } from 'node:fs'
import { copyFile, cp, lstat, readFile, rename, rm, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { entryOf } from '../../../contract/canvas.ts'
import { CallError, failed } from '../../../contract/errors.ts'
import { retargetText } from '../../../contract/retarget.ts'
import { readCanvasFilesIn, unlessGone } from '../disk.ts'

/** A canvas's entry and folder, by the real folder that holds them and their name in it. */
export interface Place {
  readonly folder: string
  readonly id: string
}

/** `what` completes "Could not …". */
export const onDisk = <A>(what: string, work: () => Promise<A>): Effect.Effect<A, CallError> =>
  Effect.tryPromise({
    try: work,
    catch: error =>
      error instanceof CallError ? error : failed('FS_IO_ERROR', `Could not ${what}: ${(error as Error).message}`),
  })

const entryAt = ({ folder, id }: Place): string => join(folder, entryOf(id))
const modulesAt = ({ folder, id }: Place): string => join(folder, id)

/** A misnamed file may be called `.ui4a.tsx` or `...ui4a.tsx`, and the folders of those names are not its own. */
const hasModules = async (place: Place): Promise<boolean> =>
  !/^\.{0,2}$/.test(place.id) && (await unlessGone(lstat(modulesAt(place))))?.isDirectory() === true

/** Replaces the file in one step. Its byte order mark and line ends stay, and a link is not written through. */
async function rewrite(path: string, change: (text: string) => string): Promise<void> {
  const draft = `${path}.${crypto.randomUUID().slice(0, 8)}`
  try {
    await writeFile(draft, change(await readFile(path, 'utf8')), { mode: (await stat(path)).mode })
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
}

/** Makes the files at `place` name their own folder by its id, where they said `oldId`. */
async function retarget(place: Place, oldId: string): Promise<void> {
  for (const [file, text] of Object.entries(await readCanvasFilesIn(place.folder, place.id))) {
    const change = (before: string): string => retargetText(before, file, oldId, place.id)
    if (change(text) !== text) await rewrite(join(place.folder, file), change)
  }
}

/** Nothing may be at `to`. If a step fails, those before it are undone. */
export async function moveFiles(from: Place, to: Place): Promise<void> {
  const undo: (() => Promise<void>)[] = []
  try {
    for (const pathAt of (await hasModules(from)) ? [modulesAt, entryAt] : [entryAt]) {
      await rename(pathAt(from), pathAt(to))
      undo.unshift(() => rename(pathAt(to), pathAt(from)))
    }
    if (from.id === to.id) return
    undo.push(() => retarget(from, to.id))
    await retarget(to, from.id)
  } catch (error) {
    for (const step of undo) await step().catch(() => {})
    throw error
  }
}

/** Nothing may be at `to`. If a step fails, no part of the copy stays. */
export async function copyFiles(from: Place, to: Place): Promise<void> {
  // This refuses a canvas that is too large, or whose entry is a link out of the folder.
  await readCanvasFilesIn(from.folder, from.id)
  await copyFile(entryAt(from), entryAt(to), constants.COPYFILE_EXCL)
  try {
    if (await hasModules(from)) await cp(modulesAt(from), modulesAt(to), { recursive: true, verbatimSymlinks: true })
    await retarget(to, from.id)
  } catch (error) {
    for (const pathAt of [entryAt, modulesAt]) await rm(pathAt(to), { recursive: true, force: true })
    throw error
  }
}
