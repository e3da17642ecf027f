// ZIP files in memory, under the stated limits. Nothing here knows what a canvas is, and nothing touches a disk.
import * as Zip from '@zip.js/zip.js/lib/zip-core-native.js'
import { type CallError, failed } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { quoted } from './bundle.ts'

export interface ZipFile {
  /** With forward slashes, and no `.` or `..` steps. */
  readonly path: string
  /** The bytes of the name, if the ZIP does not say that they are UTF-8. */
  readonly rawName?: Uint8Array
  readonly size: number
  /** Stops as soon as the data passes `size`. */
  readonly read: () => Promise<Uint8Array>
}

const OPTIONS = { useWebWorkers: false } as const

export const zipTooLarge = (what: string): CallError =>
  failed('ZIP_TOO_LARGE', `${what} more than the limit of ${megabytes(LIMITS.zipBytes)}.`)

const unsafe = (name: string, why: string): CallError => failed('ZIP_UNSAFE', `The ZIP was refused: ${quoted(name)} ${why}.`)

const damaged = (what: string, error: unknown): CallError => failed('BAD_ZIP', `${what} (${(error as Error).message}).`)

const isOverRatio = (unpacked: number, packed: number): boolean =>
  unpacked > LIMITS.zipRatioFromBytes && unpacked > packed * LIMITS.zipRatio

/** PowerShell 5 writes backslashes, and `tar` a leading `./`. Throws for a name that leads out of the ZIP's folder. */
export function safePath(name: string): string {
  const steps = name.split(/[/\\]/)
  if (/^([/\\]|[a-z]:)/i.test(name) || steps.includes('..')) throw unsafe(name, 'leads out of its folder')
  return steps.filter(step => step !== '' && step !== '.').join('/')
}

/** Stops at the limit, so that a huge directory is never read through. */
async function entriesOf(bytes: Uint8Array): Promise<Zip.Entry[]> {
  const reader = new Zip.ZipReader(new Zip.Uint8ArrayReader(bytes), { ...OPTIONS, filenameValidation: 'tolerant' })
  const entries: Zip.Entry[] = []
  try {
    for await (const entry of reader.getEntriesGenerator()) if (entries.push(entry) > LIMITS.zipEntries) break
  } catch (error) {
    throw damaged('This is not a ZIP file, or it is damaged or cut short', error)
  }
  if (entries.length <= LIMITS.zipEntries) return entries
  throw failed('ZIP_TOO_LARGE', `The ZIP holds more than the limit of ${LIMITS.zipEntries} entries.`)
}

function fileOf(entry: Zip.Entry): ZipFile[] {
  const path = safePath(entry.filename)
  if (entry.symlink) throw unsafe(entry.filename, 'is a link')
  if (entry.directory || entry.filename.endsWith('\\')) return []
  if (entry.encrypted) throw failed('BAD_ZIP', 'The ZIP has a password. Make it again without one.')
  const read = (): Promise<Uint8Array> =>
    entry.getData(new Zip.Uint8ArrayWriter(), { checkCrc32: true, checkOverlappingEntry: true }).catch((error: unknown) => {
      throw damaged(`${quoted(path)} cannot be unpacked`, error)
    })
  return [{ path, rawName: entry.filenameUTF8 ? undefined : entry.rawFilename, size: entry.uncompressedSize, read }]
}

/** Checks every entry, wanted or not, before any is unpacked. Rejects with a `CallError`. */
export async function openZip(bytes: Uint8Array): Promise<ZipFile[]> {
  if (bytes.length > LIMITS.zipBytes) throw zipTooLarge('The ZIP takes')
  const files = (await entriesOf(bytes)).flatMap(fileOf)
  const unpacked = files.reduce((sum, { size }) => sum + size, 0)
  if (unpacked > LIMITS.zipBytes) throw zipTooLarge('The ZIP unpacks to')
  if (isOverRatio(unpacked, bytes.length))
    throw failed('ZIP_TOO_LARGE', `The ZIP unpacks to more than ${LIMITS.zipRatio} times its size, the limit.`)
  return files
}

/** With one date for all files, the same texts give the same bytes, and so the same SHA-256. */
const DATED = { lastModDate: new Date(2020, 0, 1), extendedTimestamp: false } as const

async function pack(texts: Readonly<Record<string, string>>, level: number): Promise<Uint8Array> {
  const writer = new Zip.ZipWriter(new Zip.Uint8ArrayWriter(), { ...OPTIONS, ...DATED, level })
  for (const [path, text] of Object.entries(texts)) await writer.add(path, new Zip.Uint8ArrayReader(Buffer.from(text)))
  return writer.close()
}

/** Always a ZIP that `openZip` takes: texts that would pack past the ratio are stored as they are. */
export async function writeZip(texts: Readonly<Record<string, string>>): Promise<Uint8Array> {
  const unpacked = Object.values(texts).reduce((sum, text) => sum + Buffer.byteLength(text), 0)
  const packed = await pack(texts, 6)
  const bytes = isOverRatio(unpacked, packed.length) ? await pack(texts, 0) : packed
  if (Math.max(unpacked, bytes.length) > LIMITS.zipBytes) throw zipTooLarge('The ZIP would hold')
  return bytes
}
