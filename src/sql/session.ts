// Runs queries: starts an engine for the first, brings it the files that it lacks, and releases it when it has been idle.
import { Engine, type Held, type StartEngine } from './Engine.ts'
import { QUERY_LIMITS } from './limits.ts'
import type { Plan, PlannedSource } from './plan.ts'
import { type Files, readBlob, readFile, type Stamp } from './transfer.ts'
import { messageOf, QueryError, type Result } from './types.ts'

/** `file` is on its way while `share` is below 1, and being loaded after that. With no file, queries are computing. */
export interface Progress {
  readonly file?: string
  readonly share?: number
}

export interface Surroundings {
  readonly start: StartEngine
  readonly files: Files
  /** Undefined when no query is running. */
  readonly onProgress?: (progress: Progress | undefined) => void
}

export interface RunOptions {
  readonly signal?: AbortSignal
  /** For a caller that already knows a file's state. */
  readonly stat?: Files['stat']
  readonly bindOnly?: boolean
}

export interface Session {
  readonly run: (plan: Plan, options?: RunOptions) => Promise<Result>
  readonly close: () => void
}

/** Equal rows are the same table, even if the card builds the array anew at every render. */
export function rowsKey(rows: readonly unknown[]): string {
  try {
    return JSON.stringify(rows, (_, value) => (typeof value === 'bigint' ? `${value}n` : value))
  } catch (error) {
    throw new QueryError('INVALID_ARGUMENT', `Rows in options.tables must be plain data. ${messageOf(error)}`)
  }
}

/** Rejects as soon as the signal aborts. The work goes on, since the next query usually needs it too. */
function unlessAborted<A>(work: Promise<A>, signal: AbortSignal): Promise<A> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

export function createSession({ start, files, onProgress }: Surroundings): Session {
  let current: Engine | undefined
  let idle: ReturnType<typeof setTimeout> | undefined
  let running = 0
  let progress: Progress = {}

  function report(next: Progress): void {
    progress = next
    onProgress?.(running > 0 ? next : undefined)
  }

  function acquire(engine: Engine, { view, from, options }: PlannedSource, stamp?: Stamp): Held {
    if (typeof from !== 'string' && !(from instanceof Blob)) {
      const key = rowsKey(from)
      // A copy without functions and proxies, which cannot go to a worker.
      const copy = (): unknown[] => {
        try {
          return structuredClone([...from])
        } catch {
          return JSON.parse(key)
        }
      }
      return engine.acquire(JSON.stringify(['rows', view, options]), key, key.length, async () => ({
        name: view,
        options,
        content: { rows: copy() },
      }))
    }
    const name = typeof from === 'string' ? from : ((from as File).name ?? view)
    const onShare = (share: number): void => report({ file: name, share })
    const identity = JSON.stringify([typeof from, name, options])
    return engine.acquire(identity, stamp?.version ?? from, (stamp ?? (from as Blob)).size, async () => {
      onShare(0)
      const content =
        typeof from === 'string' ? await readFile(files, from, stamp!, onShare) : { pieces: await readBlob(name, from, onShare) }
      return { name, options, content }
    })
  }

  async function attempt(plan: Plan, { stat = files.stat, bindOnly }: RunOptions, signal: AbortSignal): Promise<Result> {
    const { sql, edits, words, sources } = plan
    // First, so that a missing or oversized file is refused before the engine is fetched.
    const stamps = await unlessAborted(
      Promise.all(sources.map(({ from }) => (typeof from === 'string' ? stat(from) : undefined))),
      signal,
    )
    if (!current || current.stopped) current = new Engine(start)
    const engine = current
    const held: Held[] = []
    try {
      for (const [at, source] of sources.entries()) held.push(acquire(engine, source, stamps[at]))
      await unlessAborted(Promise.all(held.map(({ ready }) => ready)), signal)
      const views = Object.fromEntries(sources.map(({ view }, at) => [view, held[at]!.id]))
      return await unlessAborted(engine.run({ sql, edits, words, views, bindOnly }, signal), signal)
    } finally {
      for (const each of held) engine.release(each)
    }
  }

  function close(): void {
    clearTimeout(idle)
    current?.stop()
    current = undefined
  }

  return {
    close,
    async run(plan, options = {}) {
      const { signal = new AbortController().signal } = options
      clearTimeout(idle)
      running++
      report(progress)
      try {
        return await attempt(plan, options, signal).catch(error => {
          // The engine may have been stopped for another query's fault.
          if (error instanceof QueryError && error.code === 'ENGINE_FAILED' && current) return attempt(plan, options, signal)
          throw error
        })
      } finally {
        running--
        report(progress.share === 1 && !signal.aborted ? {} : progress)
        if (running === 0) idle = setTimeout(close, QUERY_LIMITS.idleMs)
      }
    },
  }
}
