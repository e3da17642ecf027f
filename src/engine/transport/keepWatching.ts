// Keeps a watch open across restarts of the host and reloads of the plugin.
import { type Call, type CallSpec, DISCONNECTED, UNAVAILABLE } from '../../contract/call.ts'
import { CallError } from '../../contract/errors.ts'

const FIRST_WAIT_MS = 250
const LONGEST_WAIT_MS = 4000

/** The host is restarting, or is reloading the plugin. */
export const isBreak = (error: unknown): boolean =>
  error instanceof CallError && (error.code === DISCONNECTED || error.code === UNAVAILABLE)

export interface Watcher<Piece> {
  /** After a break, the watch begins again with its first piece. */
  readonly onPiece: (piece: Piece) => void
  /** Hears of every failure. `final`: it is not a break, so the watch has ended. */
  readonly onFailure?: (error: unknown, final: boolean) => void
}

/** Returns the way to stop. */
export function keepWatching<Input, Output, Piece>(
  call: Call,
  spec: CallSpec<Input, Output, Piece>,
  input: NoInfer<Input>,
  watcher: Watcher<Piece>,
): () => void {
  const stopping = new AbortController()
  let waitMs = FIRST_WAIT_MS
  let timer: ReturnType<typeof setTimeout> | undefined

  function onPiece(piece: Piece): void {
    waitMs = FIRST_WAIT_MS
    watcher.onPiece(piece)
  }

  function onFailure(error: unknown): void {
    if (stopping.signal.aborted) return
    if (isBreak(error)) timer = setTimeout(watch, waitMs)
    waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)
    watcher.onFailure?.(error, !isBreak(error))
  }

  const watch = (): void => void call(spec, input, { signal: stopping.signal, onPiece }).catch(onFailure)
  watch()
  return () => {
    stopping.abort()
    clearTimeout(timer)
  }
}
