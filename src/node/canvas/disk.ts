// Reads canvases from a workspace. Nothing outside a canvas's own files is ever read, whatever links lead there.
import { isUtf8 } from 'node:buffer'
import type { Stats } from 'node:fs'
import { lstat, readdir, readFile, realpath, stat } from 'node:fs/promises'
import { isAbsolute, join, relative, sep } from 'node:path'
import * as Effect from 'effect/Effect'
import { CANVAS_FOLDER, canvasFile, ENTRY_SUFFIX, entryOf, isCanvasId, workspacePath } from '../../contract/canvas.ts'
import { CallError, denied, failed } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { CardSource } from '../../contract/source.ts'

export type Files = CardSource['files']

interface Found {
  readonly file: string
  readonly realPath: string
  readonly info: Stats
}

const GONE = new Set(['ENOENT', 'ENOTDIR', 'ELOOP'])

/** A file can go at any moment, and a link can lead nowhere. Neither is an error. */
export const unlessGone = <A>(work: Promise<A>): Promise<A | undefined> =>
  work.catch((error: NodeJS.ErrnoException) => (GONE.has(error.code ?? '') ? undefined : Promise.reject(error)))

/** What macOS and Emacs put beside a file, under its name and extension. */
export const isLitter = (name: string): boolean => /^\.[_#]/.test(name)

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

const attempt = <A>(work: () => Promise<A>): Effect.Effect<A, CallError> =>
  Effect.tryPromise({
    try: work,
    catch: error =>
      error instanceof CallError ? error : failed('CANVAS_UNREADABLE', `Could not read the canvas: ${(error as Error).message}`),
  })

/** The real path of a folder of the workspace, if it exists. */
export async function findFolder(workspace: string, folder: string): Promise<string | undefined> {
  const found = await unlessGone(realpath(join(workspace, folder)))
  if (found === undefined || isWithin(await realpath(workspace), found)) return found
  throw denied('CANVAS_OUTSIDE', `${folder} is a link that leads out of the workspace, so it is not read.`)
}

const findRoot = (workspace: string): Promise<string | undefined> => findFolder(workspace, CANVAS_FOLDER)

async function findEntry(root: string, id: string): Promise<Found[]> {
  const file = entryOf(id)
  const realPath = await unlessGone(realpath(join(root, file)))
  if (realPath === undefined) return []
  if (!isWithin(root, realPath)) {
    throw denied('CANVAS_OUTSIDE', `${workspacePath(file)} is a link that leads out of the canvas folder, so it is not read.`)
  }
  const info = await unlessGone(stat(realPath))
  return info?.isFile() ? [{ file, realPath, info }] : []
}

async function findModules(root: string, id: string): Promise<Found[]> {
  const own = join(root, id)
  const found: Found[] = []
  let seen = 0

  /** `above` holds the real folders on the way here: a link back to one of them would never end. */
  async function visit(file: string, above: readonly string[]): Promise<void> {
    const realPath = await unlessGone(realpath(join(root, file)))
    if (realPath === undefined || !isWithin(own, realPath) || above.includes(realPath)) return
    const info = await unlessGone(stat(realPath))
    if (info?.isFile() && canvasFile(file)?.id === id) found.push({ file, realPath, info })
    if (!info?.isDirectory()) return
    const names = ((await unlessGone(readdir(realPath))) ?? []).filter(name => !isLitter(name))
    seen += names.length
    if (seen > LIMITS.canvasFiles) {
      throw failed('CANVAS_TOO_LARGE', `${workspacePath(id)} holds more than ${LIMITS.canvasFiles} files and folders, the limit.`)
    }
    await Promise.all(names.map(name => visit(`${file}/${name}`, [...above, realPath])))
  }

  await visit(id, [])
  return found.sort((a, b) => (a.file < b.file ? -1 : 1))
}

async function find(workspace: string, id: string): Promise<Found[]> {
  if (!isCanvasId(id))
    throw failed('BAD_CANVAS_ID', `${JSON.stringify(id)} is no canvas id: it cannot hold a slash, dot or space.`)
  const root = await findRoot(workspace)
  return root === undefined ? [] : (await Promise.all([findEntry(root, id), findModules(root, id)])).flat()
}

export const tooLarge = (largest: string): CallError =>
  failed(
    'CANVAS_TOO_LARGE',
    `The canvas's files are over the limit of ${megabytes(LIMITS.sourceBytes)}. The largest is ${largest}.`,
  )

async function read(found: readonly Found[]): Promise<Files> {
  if (found.reduce((sum, { info }) => sum + info.size, 0) > LIMITS.sourceBytes) {
    throw tooLarge(found.reduce((a, b) => (b.info.size > a.info.size ? b : a)).file)
  }
  const files: Record<string, string> = {}
  for (const { file, realPath } of found) {
    const bytes = await unlessGone(readFile(realPath))
    if (!bytes) continue
    // Text with its bad bytes replaced would be saved or restored over the original.
    if (!isUtf8(bytes)) throw failed('CANVAS_UNREADABLE', `${file} is not UTF-8 text. Save it as UTF-8.`)
    files[file] = new TextDecoder().decode(bytes)
  }
  return files
}

/** The entry, if it exists, and then every module in the canvas's folder. */
export const readCanvasFiles = (workspace: string, id: string): Effect.Effect<Files, CallError> =>
  attempt(async () => read(await find(workspace, id)))

/** The same for a canvas whose entry is in any folder, as the command is given one. */
export async function readCanvasFilesIn(folder: string, id: string): Promise<Files> {
  const root = await realpath(folder)
  return read([...(await findEntry(root, id)), ...(await findModules(root, id))])
}

/** A canvas as the compiler takes it. Fails as `CANVAS_NOT_FOUND` when it has no entry. */
export const readCanvas = (workspace: string, id: string): Effect.Effect<CardSource, CallError> =>
  Effect.flatMap(readCanvasFiles(workspace, id), files =>
    entryOf(id) in files
      ? Effect.succeed({ entry: entryOf(id), files, phase: 'complete' as const })
      : failed('CANVAS_NOT_FOUND', `There is no ${workspacePath(entryOf(id))}.`),
  )

/** Cheap, and different after any change to the canvas's files, or to the reason why they cannot be read. */
export const stampCanvas = (workspace: string, id: string): Effect.Effect<string> =>
  Effect.match(
    attempt(() => find(workspace, id)),
    {
      onFailure: error => error.message,
      onSuccess: found =>
        found.map(({ file, info }) => [file, info.ino, info.size, info.mtimeMs, info.ctimeMs].join()).join('\n'),
    },
  )

/** Every canvas that has an entry, the one changed last first. */
export const listCanvases = (workspace: string): Effect.Effect<{ id: string; changedAt: number }[], CallError> =>
  attempt(async () => {
    const root = await findRoot(workspace)
    if (root === undefined) return []
    const entries = ((await unlessGone(readdir(root))) ?? []).flatMap(name => canvasFile(name) ?? [])
    const listed = await Promise.all(
      entries.map(async ({ id, file }) => {
        const info = await unlessGone(lstat(join(root, file)))
        return info && !info.isDirectory() ? [{ id, changedAt: Math.round(info.mtimeMs) }] : []
      }),
    )
    return listed.flat().sort((a, b) => b.changedAt - a.changedAt)
  })

/** The name, without its suffix, of each file that is named as an entry. Not all of them are canvas ids. */
export const listEntryNames = (workspace: string): Effect.Effect<string[], CallError> =>
  attempt(async () => {
    const root = await findRoot(workspace)
    const found = root === undefined ? [] : ((await unlessGone(readdir(root, { withFileTypes: true }))) ?? [])
    return found.flatMap(file =>
      file.name.endsWith(ENTRY_SUFFIX) && !file.isDirectory() && !isLitter(file.name)
        ? [file.name.slice(0, -ENTRY_SUFFIX.length)]
        : [],
    )
  })

export interface Entry {
  readonly text: string
  /** Stays the same when the file is renamed. A disk hands out a deleted file's number again, so this has its birth time too. */
  readonly inode?: string
}

/** A canvas's entry alone. Undefined if it is missing or cannot be read. */
export const readEntry = (workspace: string, id: string): Effect.Effect<Entry | undefined> =>
  attempt(async () => {
    const root = await findRoot(workspace)
    const [found] = root === undefined ? [] : await findEntry(root, id)
    const text = found && (await read([found]))[found.file]
    if (!found || text === undefined) return undefined
    const { ino, birthtimeMs } = found.info
    return { text, inode: birthtimeMs > 0 ? `${ino} ${birthtimeMs}` : undefined }
  }).pipe(Effect.orElseSucceed(() => undefined))

/** Whether anything at all, even a broken link, has the name of this canvas's entry or folder. */
export const isIdTaken = (workspace: string, id: string): Effect.Effect<boolean, CallError> =>
  attempt(async () => {
    const found = await Promise.all([entryOf(id), id].map(name => unlessGone(lstat(join(workspace, workspacePath(name))))))
    return found.some(info => info !== undefined)
  })

export const hasEntry = (workspace: string, id: string): Effect.Effect<boolean> =>
  Effect.isSuccess(attempt(() => lstat(join(workspace, workspacePath(entryOf(id))))))
