// Measures everything in the plugin's home, and tells whose each store is from the key at the start of its file. It only reads.
import { lstat, open, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { unlessGone } from '../canvas/disk.ts'
import type { StateOwner } from '../state/StateFiles.ts'
import { backupOf, HEAD_BYTES, keyIn, partsOf, STORE_NAME } from '../stores/folder.ts'

/** A store with its backup and parts, or anything else that a folder of the home holds. */
export interface Item {
  readonly folder: string
  readonly path: string
  readonly bytes: number
  readonly written: number
  readonly isSetAside: boolean
  /** None for what is shared, and for a file that is too damaged to say. */
  readonly owner?: StateOwner
}

const CANVAS = /^(?<canvas>\S+) (?<workspace>.+)$/s

/** The keys of each folder's stores, as docs/formats.md gives them. */
const KEYS: Readonly<Record<string, RegExp>> = {
  state: /^(?:chat (?<chat>.+)|canvas (?<canvas>\S+) (?<workspace>.+))$/s,
  allowed: /^(?:card (?<chat>\S+) .*|canvas (?<canvas>\S+) (?<workspace>.+))$/s,
  unshared: /^(?<chat>.+)$/s,
  versions: CANVAS,
  pictures: CANVAS,
}

const namesIn = async (folder: string): Promise<string[]> => (await unlessGone(readdir(folder))) ?? []

/** Links are not followed. */
async function sizeOf(path: string): Promise<number> {
  const info = await unlessGone(lstat(path))
  if (!info?.isDirectory()) return info?.size ?? 0
  let bytes = 0
  for (const name of await namesIn(path)) bytes += await sizeOf(join(path, name))
  return bytes
}

async function readKey(path: string): Promise<string> {
  const file = await open(path)
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0)
    return keyIn(buffer.subarray(0, bytesRead))
  } finally {
    await file.close()
  }
}

async function ownerOf(folder: string, path: string): Promise<StateOwner | undefined> {
  if (!Object.hasOwn(KEYS, folder)) return undefined
  const read = (file: string): Promise<string | undefined> => readKey(file).catch(() => undefined)
  const { chat, canvas, workspace } = KEYS[folder]!.exec((await read(path)) ?? (await read(backupOf(path))) ?? '')?.groups ?? {}
  if (chat !== undefined) return { chat }
  return canvas === undefined || workspace === undefined ? undefined : { canvas, workspace }
}

async function scanFolder(home: string, folder: string): Promise<Item[]> {
  const names = await namesIn(join(home, folder))
  const companions = new Set(names.filter(name => STORE_NAME.test(name)).flatMap(name => [backupOf(name), partsOf(name)]))
  const items: Item[] = []
  for (const name of names.filter(other => !companions.has(other))) {
    const path = join(home, folder, name)
    const isStore = STORE_NAME.test(name)
    const [info, owner, ...sizes] = await Promise.all([
      unlessGone(lstat(path)),
      isStore ? ownerOf(folder, path) : undefined,
      ...(isStore ? [path, backupOf(path), partsOf(path)] : [path]).map(sizeOf),
    ])
    const bytes = sizes.reduce((sum, size) => sum + size, 0)
    if (info && (isStore || bytes > 0))
      items.push({ folder, path, bytes, written: info.mtimeMs, isSetAside: isStore && !name.endsWith('.json'), owner })
  }
  return items
}

export const scanHome = async (home: string): Promise<Item[]> =>
  (await Promise.all((await namesIn(home)).map(folder => scanFolder(home, folder)))).flat()
