// A frame's watches of workspace files: one stream for each file, however many listen to it.
import type { FrameCallOptions } from '../contract/provided.ts'
import { retry } from './backoff.ts'
import { isPassing } from './patience.ts'

export interface FileWatches<State> {
  /** What the file's watch said last, if it has one. */
  readonly knownState: (path: string) => State | undefined
  readonly watchFile: (path: string, listener: (state: State) => void, signal: AbortSignal) => void
}

interface Watch<State> {
  readonly listeners: Set<(state: State) => void>
  readonly stop: AbortController
  state?: State
}

/** An effect that runs again leaves and comes straight back. */
const LINGER_MS = 1000

export function createFileWatches<State>(
  open: (path: string, options: FrameCallOptions) => AsyncIterable<State>,
): FileWatches<State> {
  const watches = new Map<string, Watch<State>>()

  async function follow(path: string, watch: Watch<State>): Promise<void> {
    const { signal } = watch.stop
    async function listen(): Promise<void> {
      try {
        for await (const state of open(path, { signal, background: true })) {
          watch.state = state
          for (const listener of watch.listeners) listener(state)
        }
      } finally {
        watch.state = undefined
      }
    }
    // Not inside the card's effect: see `patiently`.
    await Promise.resolve()
    // A file that may not be read is reported by whoever reads it.
    await retry(listen, isPassing, signal).catch(() => {})
    if (watches.get(path) === watch) watches.delete(path)
  }

  return {
    knownState: path => watches.get(path)?.state,
    watchFile(path, listener, signal) {
      const existing = watches.get(path)
      const watch: Watch<State> = existing ?? { listeners: new Set(), stop: new AbortController() }
      watches.set(path, watch)
      watch.listeners.add(listener)
      if (!existing) void follow(path, watch)
      signal.addEventListener('abort', () => {
        watch.listeners.delete(listener)
        setTimeout(() => {
          if (watch.listeners.size > 0) return
          if (watches.get(path) === watch) watches.delete(path)
          watch.stop.abort()
        }, LINGER_MS)
      })
    },
  }
}
