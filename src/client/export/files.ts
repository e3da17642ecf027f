// The files that a card has read, for an export with data. They are read again with the card's own calls, so the same policy holds.
import type { Call } from '../../contract/call.ts'
import { capabilityCall } from '../../contract/calls/capabilities.ts'
import { asFailure, failed } from '../../contract/errors.ts'
import { BYTES_AFTER, type ExportedPath, PATHS_ID, pieceElement, pieceId } from '../../contract/exported.ts'
import type { Card } from '../../engine/cards/card.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import { journalOf, type Stamp } from '../../sql/transfer.ts'
import { jsonElement } from '../../utils/html.ts'
import { base64Of } from '../../utils/jsonBytes.ts'

/** What the card could not read either. */
const UNREADABLE = ['FS_SANDBOX_DENIED', 'FS_PERMISSION_DENIED', 'FS_NOT_REGULAR_FILE', 'FS_NOT_DIRECTORY', 'FS_TOO_LARGE']
const ATTEMPTS = 3

const ask = (call: Call, card: Card, module: string, name: string, input: object): Promise<unknown> =>
  call(capabilityCall(module, name, false), { chat: card.spec.chat, approved: false, input })

const stat = (call: Call, card: Card, path: string): Promise<Stamp> =>
  ask(call, card, '$dsh/data', 'stat', { path }) as Promise<Stamp>

export const sizeOf = (path: ExportedPath): number => (path.is === 'file' ? path.size + (path.journalSize ?? 0) : 0)

export async function listPaths(call: Call, card: Card): Promise<ExportedPath[]> {
  async function look([path, is]: readonly [string, 'file' | 'folder']): Promise<ExportedPath[]> {
    try {
      if (is === 'folder') return [{ path, is, entries: (await ask(call, card, '$dsh/fs', 'readdir', { path })) as unknown[] }]
      const { size, journalSize } = await stat(call, card, path)
      return [{ path, is, size, journalSize }]
    } catch (error) {
      const { code } = asFailure(error)
      if (code === 'FS_NOT_FOUND') return [{ path, is: 'missing' }]
      if (UNREADABLE.includes(code)) return []
      throw error
    }
  }
  const { paths } = card.activity
  // A database's write-ahead log goes with the database.
  const own = [...paths].filter(([path]) => !(path.endsWith('-wal') && paths.has(path.slice(0, -4))))
  return (await Promise.all(own.map(look))).flat()
}

/** The exported page with these paths in it, as parts of a Blob. */
export async function embed(call: Call, card: Card, html: string, chosen: readonly ExportedPath[]): Promise<BlobPart[]> {
  const paths: ExportedPath[] = []
  const parts: Blob[] = []

  async function readPieces(path: string, size: number, index: number): Promise<Blob[]> {
    const pieces: Blob[] = []
    for (let offset = 0; offset < size; offset += QUERY_LIMITS.pieceBytes) {
      const packed = await ask(call, card, '$dsh/data', 'read', { path, offset })
      pieces.push(new Blob([pieceElement(pieceId(index, offset), base64Of(packed))]))
    }
    return pieces
  }

  async function addFile(path: string): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { size, version, journalSize = 0 } = await stat(call, card, path)
      const pieces = [
        ...(await readPieces(path, size, paths.length)),
        ...(await readPieces(journalOf(path), journalSize, paths.length + 1)),
      ]
      if ((await stat(call, card, path)).version !== version) continue
      parts.push(...pieces)
      paths.push({ path, is: 'file', size, journalSize })
      if (journalSize > 0) paths.push({ path: journalOf(path), is: 'file', size: journalSize })
      return
    }
    throw failed('FS_CHANGED', `${JSON.stringify(path)} keeps changing while it is read.`)
  }

  for (const each of chosen) {
    if (each.is === 'file') await addFile(each.path)
    else paths.push(each)
  }
  const at = html.indexOf(BYTES_AFTER) + BYTES_AFTER.length
  return [html.slice(0, at), jsonElement(PATHS_ID, paths), ...parts, html.slice(at)]
}
