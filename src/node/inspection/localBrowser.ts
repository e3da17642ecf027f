// Looks at a card in this machine's own Chromium, when no page is open. The browser is driven from a thread of its own.
import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import { findChromium } from '../../checker/browser/chromium.ts'
import type { LocalAnswer, LocalRequest } from '../../contract/inspect.ts'

/** A model that looks once tends to look again, so the browser stays this long. */
const IDLE_MS = 60_000
const CLOSING_MS = 3000

/** Never fails: the answer names what went wrong. */
export type LocalBrowser = (request: LocalRequest) => Effect.Effect<LocalAnswer>

/** The browser runs model-written code, and has no use for the host's keys. */
const withoutSecrets = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/key|token|secret|password|^NODE_OPTIONS$/i.test(name)))

export const makeLocalBrowser: Effect.Effect<LocalBrowser, never, Scope.Scope> = Effect.gen(function* () {
  const { withPermits } = yield* Effect.makeSemaphore(1)
  let worker: Worker | undefined
  let idle: NodeJS.Timeout | undefined

  /** The thread is asked to end, since only it can close its browser and remove that browser's profile. */
  async function stop(): Promise<void> {
    clearTimeout(idle)
    const thread = worker
    worker = undefined
    if (!thread) return
    thread.ref()
    thread.postMessage('close')
    await once(thread, 'exit', { signal: AbortSignal.timeout(CLOSING_MS) }).catch(() => thread.terminate())
  }

  function start(): Worker {
    findChromium()
    const thread = new Worker(join(PACKAGE_ROOT, 'dist/browser.js'), { execArgv: [], env: withoutSecrets(process.env) })
    // An error with no listener would end the host.
    return thread.on('error', () => {}).on('exit', () => worker === thread && (worker = undefined))
  }

  async function ask(request: LocalRequest, signal: AbortSignal): Promise<LocalAnswer> {
    clearTimeout(idle)
    const thread = (worker ??= start())
    thread.ref()
    thread.postMessage(request)
    try {
      // An answer to a request that was given up may still come.
      for (;;) {
        const [{ until, ...answer }] = (await once(thread, 'message', { signal })) as [LocalAnswer & { until: number }]
        if (until === request.until) return answer
      }
    } finally {
      thread.unref()
      idle = setTimeout(stop, IDLE_MS).unref()
    }
  }

  yield* Effect.addFinalizer(() => Effect.promise(stop))
  return request =>
    withPermits(1)(Effect.promise(signal => ask(request, signal).catch((error: Error) => ({ problem: error.message }))))
})
