// Converts fetched modules on a thread of their own, since a large one takes seconds that the host cannot spare.
import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import type { Script } from './script.ts'

export type Converted = { readonly script: Script } | { readonly error: string }

export type Convert = (source: string) => Effect.Effect<Script, Error>

/** The thread ends with the Scope. */
export const makeConvert: Effect.Effect<Convert, never, Scope.Scope> = Effect.gen(function* () {
  const thread = yield* Effect.acquireRelease(
    Effect.sync(() => new Worker(join(PACKAGE_ROOT, 'dist/converter.js'), { execArgv: [], env: {} })),
    started => Effect.promise(() => started.terminate()),
  )
  let crash: Error | undefined
  thread.on('error', error => (crash = error))
  const { withPermits } = yield* Effect.makeSemaphore(1)

  async function convert(source: string): Promise<Script> {
    if (crash) throw crash
    thread.postMessage(source)
    const [answer] = (await once(thread, 'message')) as [Converted]
    if ('error' in answer) throw new Error(answer.error)
    return answer.script
  }

  return source => withPermits(1)(Effect.tryPromise({ try: () => convert(source), catch: error => error as Error }))
})
