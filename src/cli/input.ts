// Reads the text that commands are given, and says why when it cannot.
import { createReadStream } from 'node:fs'
import { LIMITS, megabytes } from '../contract/limits.ts'
import { CannotRun } from '../utils/CannotRun.ts'

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission is denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8',
}

/** Turns any failure of `work` into a `CannotRun` that names what was being read. */
export async function reading<A>(name: string, work: () => Promise<A>): Promise<A> {
  try {
    return await work()
  } catch (error) {
    if (error instanceof CannotRun) throw error
    const { code = '', message } = error as NodeJS.ErrnoException
    throw new CannotRun(`Cannot read ${name}: ${CAUSES[code] ?? message.replace(/\.$/, '')}.`)
  }
}

/** A pipe has no size, so the limit is held as it is read. */
export async function readBytes(from: string | AsyncIterable<Uint8Array>, mostBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of typeof from === 'string' ? createReadStream(from) : from) {
    size += chunk.length
    if (size > mostBytes) throw new Error(`it is over the limit of ${megabytes(mostBytes)}`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Without a byte order mark, and with LF for each line ending. */
export async function readText(from: string | AsyncIterable<Uint8Array>): Promise<string> {
  return new TextDecoder('utf-8', { fatal: true }).decode(await readBytes(from, LIMITS.fileBytes)).replace(/\r\n?/g, '\n')
}
