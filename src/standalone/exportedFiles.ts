// Answers $dsh/fs and $dsh/data in an exported file, from the bytes that it carries.
import { UNAVAILABLE } from '../contract/call.ts'
import { capabilityCall } from '../contract/calls/capabilities.ts'
import { failed } from '../contract/errors.ts'
import { type ExportedPath, PATHS_ID, pieceId } from '../contract/exported.ts'
import { LIMITS, megabytes } from '../contract/limits.ts'
import { QUERY_LIMITS } from '../sql/limits.ts'
import type { Stamp } from '../sql/transfer.ts'
import { packBase64 } from '../utils/jsonBytes.ts'
import { type Answer, answer, untilAborted } from './answers.ts'

interface Input {
  readonly path: string
  readonly offset: number
  readonly part: string
}

const pieceAt = (file: string | number, offset: number): string =>
  document.getElementById(pieceId(file, offset))?.textContent ?? ''

function piecesOf(file: string | number): string[] {
  const pieces: string[] = []
  for (let piece; (piece = pieceAt(file, pieces.length * QUERY_LIMITS.pieceBytes));) pieces.push(piece)
  return pieces
}

const bytesIn = (base64: string): number => (base64.length / 4) * 3 - (base64.slice(-2).match(/=/g)?.length ?? 0)

/** `./a\b.csv` and `a/b.csv` are one file. */
const plainPath = (path: string): string =>
  String(path)
    .split(/[\\/]/)
    .filter(part => part && part !== '.')
    .join('/')

const isFileAt = (each: ExportedPath, path: string): boolean => each.is === 'file' && plainPath(each.path) === plainPath(path)

/** `tell` shows the reader, and gives back, the message for a path that was not taken along. */
export function fileAnswers(tell: (path: string) => string): Answer[] {
  const paths = JSON.parse(document.getElementById(PATHS_ID)?.textContent ?? '[]') as ExportedPath[]

  function find<Is extends 'file' | 'folder'>(path: string, is: Is): Extract<ExportedPath, { is: Is }> & { index: number } {
    const index = paths.findIndex(each => plainPath(each.path) === plainPath(path) && [is, 'missing'].includes(each.is))
    if (index < 0) throw failed(UNAVAILABLE, tell(path))
    if (paths[index]!.is === 'missing') throw failed('FS_NOT_FOUND', `There is no file ${JSON.stringify(path)}.`)
    return { ...(paths[index] as Extract<ExportedPath, { is: Is }>), index }
  }

  function whole(path: string): string {
    const { size, index } = find(path, 'file')
    if (size <= LIMITS.fileBytes) return piecesOf(index).join('')
    throw failed('FS_TOO_LARGE', `${JSON.stringify(path)} is over the limit of ${megabytes(LIMITS.fileBytes)} for one file.`)
  }

  function stampOf(path: string): Stamp {
    const { size, journalSize } = find(path, 'file')
    return { size, journalSize, version: 'exported' }
  }

  const call = (module: string, name: string, respond: (input: Input) => unknown): Answer =>
    answer(capabilityCall(module, name, false), ({ input }) => respond(Object(input)))

  return [
    call('$dsh/fs', 'readFile', ({ path }) =>
      new TextDecoder().decode(Uint8Array.from(atob(whole(path)), byte => byte.charCodeAt(0))),
    ),
    call('$dsh/fs', 'readBytes', ({ path }) => packBase64(whole(path))),
    call('$dsh/fs', 'readdir', ({ path }) => find(path, 'folder').entries),
    call('$dsh/fs', 'version', ({ path }) => (paths.some(each => isFileAt(each, path)) ? 'exported' : 'FS_NOT_FOUND')),
    call('$dsh/data', 'stat', ({ path }) => stampOf(path)),
    call('$dsh/data', 'read', ({ path, offset }) => packBase64(pieceAt(find(path, 'file').index, offset))),
    call('$dsh/data', 'engine', ({ part, offset }) => ({
      size: piecesOf(part).reduce((sum, piece) => sum + bytesIn(piece), 0),
      bytes: packBase64(pieceAt(part, offset)),
    })),
    // Nothing here ever changes.
    ...['$dsh/fs', '$dsh/data'].map(module =>
      answer(capabilityCall(module, 'watch', true), (_, { signal }) => untilAborted(signal)),
    ),
  ]
}
