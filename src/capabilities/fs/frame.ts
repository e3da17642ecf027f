// $dsh/fs, as a card imports it.
import type * as Declared from '$dsh/fs'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import { call, fileError } from './frame/calls.ts'
import { bytesSpelling, encodingIn, isReadAsUtf8, readText } from './frame/text.ts'
import { catchUp } from './frame/useFile.ts'

export { useFile } from './frame/useFile.ts'

export const readFile: typeof Declared.readFile = (path, options) => readText(path, encodingIn(options))
export const readBytes: typeof Declared.readBytes = path => call('readBytes', { path })
export const readdir: typeof Declared.readdir = (path = '.') => call('readdir', { path })

/** The node half checks too. This spares sending it what it would refuse. */
function checkSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw fileError('FS_TOO_LARGE', `A card may write at most ${megabytes(LIMITS.fileBytes)}.`)
}

function textOrBytes(content: unknown): string | Uint8Array {
  if (typeof content === 'string') return content
  if (content instanceof ArrayBuffer) return new Uint8Array(content)
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
  throw fileError('INVALID_ARGUMENT', 'writeFile takes text or bytes. For other values, use JSON.stringify.')
}

export const writeFile: typeof Declared.writeFile = async (path, content, options) => {
  if (content instanceof Blob) checkSize(content.size)
  const text = textOrBytes(content instanceof Blob ? await content.arrayBuffer() : content)
  checkSize(typeof text === 'string' ? byteLength(text) : text.length)
  const expected = options?.expect === null ? '' : options?.expect
  const expect = typeof expected === 'string' && !isReadAsUtf8(path) ? await bytesSpelling(path, expected) : expected
  try {
    await call('writeFile', { path, text, expect })
  } finally {
    // Also after FS_CHANGED, so that the card's next `expect` is what the file holds.
    await catchUp(path)
  }
}
