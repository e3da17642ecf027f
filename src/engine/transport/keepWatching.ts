// Keeps a watch open across restarts of the host and reloads of the plugin.
import { type Call, type CallSpec, DISCONNECTED, UNAVAILABLE } from '../../contract/call.ts'
import { CallError } from '../../contract/errors.ts'
import { createBackoff } from '../../utils/backoff.ts'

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
  const backoff = createBackoff(stopping.signal)

  function onPiece(piece: Piece): void {
    backoff.reset()
    watcher.onPiece(piece)
  }

  function onFailure(error: unknown): void {
    if (stopping.signal.aborted) return
    if (isBreak(error)) void backoff.wait().then(goOn => goOn && watch())
    watcher.onFailure?.(error, !isBreak(error))
  }

  const watch = (): void => void call(spec, input, { signal: stopping.signal, onPiece }).catch(onFailure)
  watch()
  return () => stopping.abort()
}
