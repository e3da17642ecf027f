// A card's calls to the page, as promises.
import type { CapabilityCall, ToFrame } from '../../contract/bridge.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { createBucket, RATE_LIMITED } from '../../utils/rate.ts'
import type { Reader } from '../page/reader.ts'
import type { Post } from '../port.ts'
import { currentOwner } from '../runtime/Owner.ts'

export interface Options {
  readonly signal?: AbortSignal
  readonly onPiece?: (piece: string) => void
}

export interface Calls {
  readonly make: <Output>(name: CapabilityCall, input: Record<string, unknown>, options?: Options) => Promise<Output>
  readonly receive: (message: Extract<ToFrame, { id: number }>) => void
  readonly isWaiting: () => boolean
}

interface Pending {
  readonly onPiece: Options['onPiece']
  readonly resolve: (value: never) => void
  readonly reject: (failure: Failure) => void
}

export const callError = ({ code, message, denied }: Failure, error = new Error()): Error =>
  Object.assign(error, { code, message, denied })

const ABORTED: Failure = { code: 'ABORTED', message: 'The call was aborted.', denied: false }

export function createCalls(post: Post, reader: Reader): Calls {
  const pending = new Map<number, Pending>()
  const take = createBucket(LIMITS.callBurst, LIMITS.callsPerSecond)
  let lastId = 0

  function cancel(id: number): void {
    if (pending.delete(id)) post({ type: 'cancel', id })
  }

  return {
    make(name, input, { signal, onPiece } = {}) {
      // Made here, so that its stack points into the card.
      const error = new Error()
      const settled = new AbortController()
      return new Promise<never>((resolve, fail) => {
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
        post({ type: 'call', id, name, input })
        pending.set(id, { onPiece, resolve, reject })
        // An effect or statement of a prefix that is run again makes its call again, so the first never settles.
        if (reader.isRehearsal()) currentOwner()?.add(() => cancel(id))
        signal?.addEventListener('abort', abort, { signal: settled.signal })
      }).finally(() => settled.abort())
    },

    receive(message) {
      const call = pending.get(message.id)
      if (message.type === 'piece') return call?.onPiece?.(message.piece)
      pending.delete(message.id)
      if (message.type === 'result') call?.resolve(message.value as never)
      else call?.reject(message.failure)
    },

    isWaiting: () => pending.size > 0,
  }
}
