// The card's one query session. Its engine is a worker of this frame, so it has the frame's sandbox and ends with it.
import type { StartEngine } from '../../../sql/Engine.ts'
import { ENGINE_PARTS, type EnginePart, gunzip } from '../../../sql/parts.ts'
import { createSession, type Session } from '../../../sql/session.ts'
import { type Files, readPieces, type Stamp } from '../../../sql/transfer.ts'
import { patiently } from '../../../utils/patience.ts'
import { call } from './calls.ts'
import { showProgress } from './progress.ts'

async function fetchPart(part: EnginePart): Promise<Uint8Array[]> {
  const piece = (offset: number): Promise<{ size: number; bytes: Uint8Array }> =>
    patiently(() => call('engine', { part, offset }))
  const first = await piece(0)
  return readPieces(first.size, async offset => (offset === 0 ? first : await piece(offset)).bytes)
}

const start: StartEngine = async receive => {
  const [script, wasm] = await Promise.all(ENGINE_PARTS.map(fetchPart))
  const url = URL.createObjectURL(new Blob([await gunzip(script!).arrayBuffer()], { type: 'text/javascript' }))
  const worker = new Worker(url)
  worker.onmessage = ({ data }) => receive(data)
  worker.onerror = event => {
    event.preventDefault()
    receive({ type: 'broken', message: event.message ?? '' })
  }
  const buffers = wasm!.map(piece => piece.buffer)
  worker.postMessage({ type: 'start', wasm }, buffers)
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    terminate() {
      worker.terminate()
      URL.revokeObjectURL(url)
    },
  }
}

/** Queries that start in one task share a look at each file. */
const looks = new Map<string, Promise<Stamp>>()

export const files: Files = {
  stat(path) {
    if (!looks.has(path)) {
      const look = patiently(() => {
        looks.delete(path)
        return call('stat', { path })
      })
      looks.set(path, look)
    }
    return looks.get(path)!
  },
  read: (path, offset) => patiently(() => call('read', { path, offset })),
}

export const session: Session = createSession({ start, files, onProgress: showProgress })
