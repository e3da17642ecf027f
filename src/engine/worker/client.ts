// The page's end of the worker.
import type { Jobs, Reply, Request } from './protocol.ts'

export interface Engine {
  /** Jobs for one frame, until `signal` aborts. */
  readonly open: (signal: AbortSignal) => Jobs
}

/** The worker ends when `until` aborts. */
export function startEngine(script: string, until: AbortSignal): Engine {
  until.throwIfAborted()
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
  const worker = new Worker(url, { name: 'dsh-live-ui' })
  const waiting = new Map<number, (reply: Omit<Reply, 'id'>) => void>()
  const post = (request: Request): void => worker.postMessage(request)
  let broken: string | undefined
  let lastNumber = 0

  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data)
  worker.onerror = event => {
    broken = `the compiler's worker failed: ${event.message ?? 'the page may not start one'}`
    waiting.forEach(settle => settle({ error: broken }))
  }
  until.addEventListener('abort', () => {
    worker.terminate()
    URL.revokeObjectURL(url)
  })

  return {
    open(signal) {
      signal.throwIfAborted()
      const frame = ++lastNumber
      signal.addEventListener('abort', () => post({ frame, job: 'close' }))
      const ask = (job: keyof Jobs) => (input: unknown) =>
        new Promise<never>((resolve, reject) => {
          signal.throwIfAborted()
          if (broken) throw new Error(broken)
          const id = ++lastNumber
          waiting.set(id, ({ output, error }) => {
            waiting.delete(id)
            if (error === undefined) resolve(output as never)
            else reject(new Error(error))
          })
          post({ frame, id, job, input })
        })
      return { build: ask('build'), style: ask('style'), locate: ask('locate'), locateElement: ask('locateElement') }
    },
  }
}
