// Keeps a frame up to date with one workspace file: reads it now, and again whenever its version differs.
import type { FileWatches } from './fileWatches.ts'
import { isPassing, patiently } from './patience.ts'

export interface FollowedFile<Content> {
  readonly path: string
  readonly version: () => Promise<string>
  readonly read: () => Promise<Content>
  readonly onRead: (content: Content) => void
  readonly onError: (error: Error) => void
  /** Without it the file is read only now, and when the caller asks. */
  readonly watches?: FileWatches<string>
  readonly signal: AbortSignal
}

/** Returns a function that looks at the file again, and resolves when the result has been handed over. */
export function followFile<Content>(file: FollowedFile<Content>): () => Promise<void> {
  const { path, signal } = file
  let shown: string | undefined
  let last = Promise.resolve()
  let isQueued = false

  async function look(): Promise<void> {
    isQueued = false
    if (signal.aborted) return
    try {
      // The version comes first, so that a change during the read leads to another read.
      const version = await patiently(file.version)
      if (version === shown) return
      shown = version
      const content = await patiently(file.read)
      if (!signal.aborted) file.onRead(content)
    } catch (error) {
      // The watch speaks again when the host is back, and the file is then read whatever its version.
      if (isPassing(error)) shown = undefined
      if (!signal.aborted) file.onError(error as Error)
    }
  }

  /** Looks take turns, so a slow read cannot undo a newer one. Any number of changes during one look cost one more. */
  function refresh(): Promise<void> {
    if (!isQueued) last = last.then(look)
    isQueued = true
    return last
  }

  file.watches?.watchFile(path, version => void (version === shown || refresh()), signal)
  void refresh()
  return refresh
}
