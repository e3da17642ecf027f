// Follows the files that the card's queries read: one watch for each file, however many queries read it.
import type { Stamp } from '../../../sql/transfer.ts'
import { retry } from '../../../utils/backoff.ts'
import { isPassing, stream } from './calls.ts'

/** A stamp, or the code of the error that reading the file gives. */
export type FileState = Stamp | string

interface Watch {
  readonly listeners: Set<(state: FileState) => void>
  readonly stop: AbortController
  state?: FileState
}

/** A query whose filter changes leaves and comes straight back. */
const LINGER_MS = 1000

const watches = new Map<string, Watch>()

export const knownState = (path: string): FileState | undefined => watches.get(path)?.state

async function follow(path: string, watch: Watch): Promise<void> {
  const { signal } = watch.stop
  async function listen(): Promise<void> {
    try {
      for await (const state of stream('watch', { path }, { signal, background: true })) {
        watch.state = state
        for (const listener of watch.listeners) listener(state)
      }
    } finally {
      watch.state = undefined
    }
  }
  // Not inside the card's effect: see `patiently`.
  await Promise.resolve()
  // The query reports a file that may not be read.
  await retry(listen, isPassing, signal).catch(() => {})
  if (watches.get(path) === watch) watches.delete(path)
}

export function watchFile(path: string, listener: (state: FileState) => void, signal: AbortSignal): void {
  const existing = watches.get(path)
  const watch: Watch = existing ?? { listeners: new Set(), stop: new AbortController() }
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
}
