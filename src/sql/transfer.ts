// Brings a file's bytes to the engine, in pieces.
import { megabytes } from '../contract/limits.ts'
import { QUERY_LIMITS } from './limits.ts'
import { type Content, QueryError } from './types.ts'

export interface Stamp {
  readonly size: number
  /** Changes with the content. */
  readonly version: string
  /** The size of the write-ahead log beside a SQLite file. */
  readonly journalSize?: number
}

export interface Files {
  readonly stat: (path: string) => Promise<Stamp>
  /** The piece that starts at `offset`. Only the last is shorter than `pieceBytes`. */
  readonly read: (path: string, offset: number) => Promise<Uint8Array>
}

/** Told the share that has arrived, from 0 to 1. */
export type OnProgress = (share: number) => void

const { pieceBytes, fileBytes } = QUERY_LIMITS
/** With two, one is on its way while the other is decoded. */
const PIECES_AT_ONCE = 2
const ATTEMPTS = 3

export const journalOf = (path: string): string => `${path}-wal`

export const tooLargeMessage = (name: string, size: number): string =>
  `${JSON.stringify(name)} is ${Math.ceil(size / 1024 / 1024)} MB, over the limit of ${megabytes(fileBytes)} for a query.`

export async function readPieces(
  size: number,
  read: (offset: number) => Promise<Uint8Array>,
  onProgress?: OnProgress,
): Promise<Uint8Array[]> {
  const count = Math.floor(size / pieceBytes) + 1
  const pieces: Uint8Array[] = []
  let [asked, arrived] = [0, 0]
  async function take(): Promise<void> {
    while (asked < count) {
      const index = asked++
      pieces[index] = await read(index * pieceBytes).catch(error => {
        asked = count
        throw error
      })
      onProgress?.(++arrived / count)
    }
  }
  await Promise.all(Array.from({ length: PIECES_AT_ONCE }, take))
  return pieces
}

export function readBlob(name: string, blob: Blob, onProgress: OnProgress): Promise<Uint8Array[]> {
  if (blob.size > fileBytes) return Promise.reject(new QueryError('FS_TOO_LARGE', tooLargeMessage(name, blob.size)))
  return readPieces(
    blob.size,
    async offset => new Uint8Array(await blob.slice(offset, offset + pieceBytes).arrayBuffer()),
    onProgress,
  )
}

/** Pieces from before and after a change must not be mixed, so a file that changed on the way is read again. */
export async function readFile(files: Files, path: string, first: Stamp, onProgress: OnProgress): Promise<Content> {
  let before = first
  let onlyGrew = true
  for (let attempt = 1; ; attempt++) {
    const pieces = await readPieces(before.size, offset => files.read(path, offset), onProgress)
    const journal = before.journalSize
      ? await readPieces(before.journalSize, offset => files.read(journalOf(path), offset))
      : undefined
    if (pieces.length === 1 && pieces[0]!.length < pieceBytes && !journal) return { pieces }
    const after = await files.stat(path)
    onlyGrew &&= after.size + (after.journalSize ?? 0) > before.size + (before.journalSize ?? 0)
    // A log that is always being added to would never hold still, and what was read of it is a true beginning.
    if (after.version === before.version || (attempt === ATTEMPTS && onlyGrew)) return { pieces, journal }
    if (attempt === ATTEMPTS) throw new QueryError('FS_CHANGED', `${JSON.stringify(path)} keeps changing while it is read.`)
    before = after
  }
}
