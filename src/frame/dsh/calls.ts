// A card's calls to the page, as promises and as async iterables.
import type { ToFrame } from '../../contract/bridge.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { FrameApi, FrameCallOptions } from '../../contract/provided.ts'
import { jsonBytes } from '../../utils/jsonBytes.ts'
import { createBucket, RATE_LIMITED } from '../../utils/rate.ts'
import type { Reader } from '../page/reader.ts'
import type { Post } from '../port.ts'
import { currentOwner } from '../runtime/Owner.ts'
import { watchGestures } from './gestures.ts'

export interface Calls extends Pick<FrameApi, 'call' | 'stream'> {
  readonly receive: (message: Extract<ToFrame, { type: 'piece' | 'result' | 'failure' }>) => void
  /** Whether a call is pending. Background calls do not count. */
  readonly isWaiting: () => boolean
}

interface Options extends FrameCallOptions {
  readonly onPiece?: (piece: unknown) => void
}

interface Pending extends Options {
  readonly resolve: (value: unknown) => void
  readonly reject: (failure: Failure) => void
}

export const callError = ({ code, message, denied }: Failure, error = new Error()): Error =>
  Object.assign(error, { code, message, denied })

const ABORTED: Failure = { code: 'ABORTED', message: 'The call was aborted.', denied: false }

/** How many bytes `String.fromCharCode` is given at once: its arguments go on the stack. */
const CHUNK = 0x8000

const { pack, unpack } = jsonBytes({
  encode(bytes) {
    let text = ''
    for (let at = 0; at < bytes.length; at += CHUNK) text += String.fromCharCode(...bytes.subarray(at, at + CHUNK))
    return btoa(text)
  },
  decode(base64) {
    // Many times faster, in the browsers that have it.
    const { fromBase64 } = Uint8Array as { fromBase64?: (text: string) => Uint8Array }
    if (fromBase64) return fromBase64(base64)
    const text = atob(base64)
    const bytes = new Uint8Array(text.length)
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
    return bytes
  },
})

export function createCalls(post: Post, reader: Reader): Calls {
  const pending = new Map<number, Pending>()
  const take = createBucket(LIMITS.callBurst, LIMITS.callsPerSecond)
  const gesture = watchGestures(post)
  let lastId = 0

  function cancel(id: number): void {
    if (pending.delete(id)) post({ type: 'cancel', id })
  }

  function call(module: string, name: string, input: unknown, options?: Options): Promise<unknown> {
    const { signal, onPiece, background = false } = options ?? {}
    // Made here, so that its stack points into the card.
    const error = new Error()
    const settled = new AbortController()
    return new Promise((resolve, fail) => {
      const reject = (failure: Failure): void => fail(callError(failure, error))
      const id = ++lastId
      function abort(): void {
        cancel(id)
        error.name = 'AbortError'
        reject(ABORTED)
      }
      if (signal?.aborted) return abort()
      // Refused a moment later, so that a loop that tries again still yields the thread.
      if (!take()) return void setTimeout(reject, 10, RATE_LIMITED)
      try {
        post({ type: 'call', id, module, name, input: pack(input), gesture: gesture(), background })
      } catch (cause) {
        return reject({ code: 'INVALID_ARGUMENT', message: `${name} takes only JSON and bytes. ${String(cause)}`, denied: false })
      }
      // What a watch reports is not the doing of whoever started it.
      const bind = reader.bind(background ? 'card' : reader.cause())
      pending.set(id, { onPiece: onPiece && bind(onPiece), background, resolve: bind(resolve), reject: bind(reject) })
      if (!background) currentOwner()?.noteWork()
      // While a card streams, an effect may be run again and make its call again. The first call then never settles.
      if (reader.isRehearsal()) currentOwner()?.add(() => cancel(id))
      signal?.addEventListener('abort', abort, { signal: settled.signal })
    }).finally(() => settled.abort())
  }

  async function* stream(module: string, name: string, input: unknown, options?: FrameCallOptions): AsyncGenerator<unknown> {
    const signal = options?.signal
    const left = new AbortController()
    const pieces: unknown[] = []
    let ended = false
    let wake = (): void => {}
    const answer = call(module, name, input, {
      background: options?.background,
      signal: AbortSignal.any([left.signal, signal ?? left.signal]),
      onPiece(piece) {
        pieces.push(piece)
        wake()
      },
    })
    const end = (): void => {
      ended = true
      wake()
    }
    answer.then(end, end)
    try {
      while (!signal?.aborted) {
        if (pieces.length > 0) yield pieces.shift()
        else if (ended) break
        else await new Promise<void>(resolve => (wake = resolve))
      }
      await answer
      signal?.throwIfAborted()
    } finally {
      left.abort()
    }
  }

  return {
    call,
    stream,
    receive(message) {
      const waiting = pending.get(message.id)
      if (message.type === 'piece') return waiting?.onPiece?.(unpack(message.piece))
      pending.delete(message.id)
      if (message.type === 'result') waiting?.resolve(unpack(message.value))
      else waiting?.reject(message.failure)
    },
    isWaiting: () => [...pending.values()].some(({ background }) => !background),
  }
}
