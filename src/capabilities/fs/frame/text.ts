// Text in other encodings. It is decoded here, since every browser knows them all and not every build of Node does.
import { call, fileError } from './calls.ts'

/** By path, the encoding that the card last read it in. */
const encodings = new Map<string, string | undefined>()

/** `{ encoding }`, or the bare name as Node takes it. */
export const encodingIn = (options: unknown): string | undefined =>
  (typeof options === 'string' ? options : Object(options).encoding) || undefined

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true })
  } catch {
    throw fileError('INVALID_ARGUMENT', `${JSON.stringify(encoding)} is not an encoding. Examples are "gbk" and "utf-16le".`)
  }
}

export async function readText(path: string, encoding: string | undefined): Promise<string> {
  encodings.set(path, encoding)
  if (encoding === undefined) return call('readFile', { path })
  const decoder = decoderFor(encoding)
  const bytes = await call('readBytes', { path })
  try {
    return decoder.decode(bytes)
  } catch {
    throw fileError('FS_NOT_TEXT', `${JSON.stringify(path)} is not ${decoder.encoding} text. Try another encoding.`)
  }
}

export const isReadAsUtf8 = (path: string): boolean => encodings.get(path) === undefined

/** The file's bytes, if they spell `text` in the encoding that the card read it in. Otherwise `text` as it is. */
export const bytesSpelling = (path: string, text: string): Promise<Uint8Array | string> =>
  call('readBytes', { path }).then(
    bytes => (new TextDecoder(encodings.get(path)).decode(bytes) === text ? bytes : text),
    () => text,
  )
