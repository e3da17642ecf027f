// $dsh/fs, as a card imports it.
import type * as Declared from '$dsh/fs'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import { stubs } from '../stubs.ts'
import type { fs } from './index.ts'

const { call } = stubs<typeof fs>('fs')

export const readFile: typeof Declared.readFile = path => call('readFile', { path })
export const readBytes: typeof Declared.readBytes = path => call('readBytes', { path })
export const readdir: typeof Declared.readdir = (path = '.') => call('readdir', { path })

export const writeFile: typeof Declared.writeFile = async (path, text) => {
  // The node half checks too. This spares sending it a text that it would refuse.
  if (typeof text === 'string' && byteLength(text) > LIMITS.fileBytes) {
    const error = new Error(`A card may write at most ${megabytes(LIMITS.fileBytes)}.`)
    throw Object.assign(error, { code: 'FS_TOO_LARGE', denied: false })
  }
  await call('writeFile', { path, text })
}
