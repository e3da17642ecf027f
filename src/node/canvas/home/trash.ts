// Where deleted canvases wait in their workspace: a folder for each, with its files as they were and a note of when.
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import * as Option from 'effect/Option'
import * as Schema from 'effect/Schema'
import type { DeletedCanvas } from '../../../contract/calls/home.ts'
import { CANVAS_FOLDER, isCanvasId } from '../../../contract/canvas.ts'
import { failed } from '../../../contract/errors.ts'
import { findFolder, unlessGone } from '../disk.ts'
import { moveFiles, type Place } from './files.ts'

export const TRASH_FOLDER = `${dirname(CANVAS_FOLDER)}/trash`
const NOTE = 'deleted.json'

const decodeNote = Schema.decodeOption(
  Schema.parseJson(
    Schema.Struct({ version: Schema.Literal(1), id: Schema.String.pipe(Schema.filter(isCanvasId)), deletedAt: Schema.Number }),
  ),
)

/** The real path of a folder of the workspace, which is made if it is missing. */
export async function ensureFolder(workspace: string, folder: string): Promise<string> {
  const found = await findFolder(workspace, folder)
  if (found !== undefined) return found
  const parent = await ensureFolder(workspace, dirname(folder))
  const path = join(parent, folder.slice(folder.lastIndexOf('/') + 1))
  await mkdir(path, { recursive: true })
  return path
}

/** The one deleted last comes first. A folder whose note cannot be read is left alone. */
export async function listTrash(workspace: string): Promise<(DeletedCanvas & Place)[]> {
  const trash = await findFolder(workspace, TRASH_FOLDER)
  if (trash === undefined) return []
  const found: (DeletedCanvas & Place)[] = []
  for (const entry of await readdir(trash, { withFileTypes: true })) {
    if (!entry.isDirectory() || !Schema.is(Schema.UUID)(entry.name)) continue
    const folder = join(trash, entry.name)
    const note = decodeNote((await unlessGone(readFile(join(folder, NOTE), 'utf8'))) ?? '')
    if (Option.isSome(note)) found.push({ token: entry.name, id: note.value.id, deletedAt: note.value.deletedAt, folder })
  }
  return found.sort((a, b) => b.deletedAt - a.deletedAt)
}

export async function findInTrash(workspace: string, token: string): Promise<DeletedCanvas & Place> {
  const found = (await listTrash(workspace)).find(deleted => deleted.token === token)
  if (!found) throw failed('CANVAS_NOT_FOUND', `That canvas is no longer in ${TRASH_FOLDER}.`)
  return found
}

export const removeFromTrash = ({ folder }: Place): Promise<void> => rm(folder, { recursive: true, force: true })

export async function moveToTrash(workspace: string, canvas: Place): Promise<DeletedCanvas> {
  const trash = await ensureFolder(workspace, TRASH_FOLDER)
  const deleted = { token: crypto.randomUUID(), id: canvas.id, deletedAt: Date.now() }
  const place = { folder: join(trash, deleted.token), id: canvas.id }
  await mkdir(place.folder)
  try {
    // Git ignores this folder, so to git the canvas is simply deleted.
    await writeFile(join(place.folder, '.gitignore'), '*\n')
    await writeFile(join(place.folder, NOTE), JSON.stringify({ version: 1, id: deleted.id, deletedAt: deleted.deletedAt }))
    await moveFiles(canvas, place)
  } catch (error) {
    // Should some of its files have stayed here, so does the folder.
    if (!(await readdir(place.folder)).includes(canvas.id)) await removeFromTrash(place)
    throw error
  }
  return deleted
}
