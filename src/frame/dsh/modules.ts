// The $dsh/* modules, as a card imports them. They only ask: the page and the node half decide.
import type * as Ai from '$dsh/ai'
import type * as Chat from '$dsh/chat'
import type * as Exec from '$dsh/exec'
import type * as Fs from '$dsh/fs'
import type * as State from '$dsh/state'
import type * as Web from '$dsh/web'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import type { DSH_MODULES } from '../../contract/provided.ts'
import type { Post } from '../port.ts'
import { callError, type Calls } from './calls.ts'
import type { UsePersistedState } from './state.ts'

/** The shipped declarations. The modules below are checked against them, and against the contract's list of names. */
interface Declared {
  '$dsh/chat': typeof Chat.default
  '$dsh/fs': typeof Fs.default
  '$dsh/exec': typeof Exec.default
  '$dsh/ai': typeof Ai.default
  '$dsh/web': typeof Web.default
  '$dsh/state': typeof State.default
}
type Modules = {
  [Name in keyof typeof DSH_MODULES]: Pick<Declared[Name], (typeof DSH_MODULES)[Name][number] & keyof Declared[Name]>
}

async function* streamText(calls: Calls, request: string | Ai.Request): AsyncGenerator<string> {
  const { prompt, system, signal }: Ai.Request = typeof request === 'string' ? { prompt: request } : request
  const left = new AbortController()
  const pieces: string[] = []
  let ended = false
  let wake = (): void => {}
  const onPiece = (piece: string): void => {
    pieces.push(piece)
    wake()
  }
  const answer = calls.make(
    'streamText',
    { prompt, system },
    { signal: AbortSignal.any([left.signal, signal ?? left.signal]), onPiece },
  )
  const end = (): void => {
    ended = true
    wake()
  }
  answer.then(end, end)
  try {
    while (!signal?.aborted) {
      if (pieces.length > 0) yield pieces.shift()!
      else if (ended) break
      else await new Promise<void>(resolve => (wake = resolve))
    }
    await answer
    signal?.throwIfAborted()
  } finally {
    left.abort()
  }
}

export function createModules(post: Post, calls: Calls, usePersistedState: UsePersistedState): Record<string, unknown> {
  const modules: Modules = {
    '$dsh/chat': { sendMessage: text => post({ type: 'send', text: String(text ?? '') }) },
    '$dsh/fs': {
      readFile: path => calls.make('readFile', { path }),
      readBytes: path =>
        calls.make<string>('readBytes', { path }).then(text => Uint8Array.from(atob(text), byte => byte.charCodeAt(0))),
      readdir: (path = '.') => calls.make('readdir', { path }),
      async writeFile(path, text) {
        if (typeof text === 'string' && byteLength(text) > LIMITS.fileBytes) {
          throw callError({
            code: 'FS_TOO_LARGE',
            message: `A card may write at most ${megabytes(LIMITS.fileBytes)}.`,
            denied: false,
          })
        }
        await calls.make('writeFile', { path, text })
      },
    },
    '$dsh/exec': { bash: (command, options) => calls.make('bash', { command }, { signal: options?.signal }) },
    '$dsh/ai': { streamText: request => streamText(calls, request) },
    '$dsh/web': {
      search: (query, options) => calls.make('search', { query, maxResults: options?.maxResults }, { signal: options?.signal }),
    },
    '$dsh/state': { usePersistedState },
  } satisfies Declared
  return Object.fromEntries(
    Object.entries(modules).map(([name, members]) => [
      name,
      Object.defineProperty({ ...members, default: members }, '__esModule', { value: true }),
    ]),
  )
}
