// The checker as the node half runs it: on a thread of its own, since a large card takes seconds that the host cannot spare.
import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { type Finding, isError } from '../contract/finding.ts'
import type { CardSource } from '../contract/source.ts'
import { Settings } from '../services/host/Settings.ts'
import type { AddedModules } from './packages/added.ts'
import { Capabilities } from './capabilities/Capabilities.ts'
import { PACKAGE_ROOT } from '../assets/packageRoot.ts'

type ChatCheck = (source: CardSource, chat: string) => Effect.Effect<readonly Finding[]>

/** A check that breaks or takes too long is logged and finds nothing: the chat goes on, and the page still reports faults. */
export class Checker extends Context.Tag('dsh-live-ui/Checker')<
  Checker,
  {
    /** Given the card's chat, it also makes the checks that need one, unless the source alone has errors. */
    readonly findings: (source: CardSource, chat?: string) => Effect.Effect<readonly Finding[]>
    /** Adds such a check until the Scope closes. */
    readonly add: (check: ChatCheck) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}

const PATIENCE = '30 seconds'
/** The thread starts with the first check, and gives its memory back after this long without one. */
const IDLE_MS = 300_000

const make = Effect.gen(function* () {
  const settings = yield* Settings
  const capabilities = yield* Capabilities
  const { withPermits } = yield* Effect.makeSemaphore(1)
  const chatChecks = new Set<ChatCheck>()
  let worker: Worker | undefined
  let idle: NodeJS.Timeout | undefined

  function stop(): void {
    clearTimeout(idle)
    // Whatever it was doing has been given up, and an error with no listener would end the host.
    void worker?.on('error', () => {}).terminate()
    worker = undefined
  }

  async function ask(source: CardSource, modules: AddedModules, signal: AbortSignal): Promise<readonly Finding[]> {
    clearTimeout(idle)
    const thread = (worker ??= new Worker(join(PACKAGE_ROOT, 'dist/checker.js'), { execArgv: [], env: {} }))
    thread.ref()
    const added = new Map(Array.from(modules, ([specifier, { exports }]) => [specifier, exports]))
    thread.postMessage({ source, cdn: settings.get().cdn !== 'off', added })
    const [findings] = await once(thread, 'message', { signal })
    thread.unref()
    idle = setTimeout(stop, IDLE_MS).unref()
    return findings
  }

  yield* Effect.addFinalizer(() => Effect.sync(stop))
  return Checker.of({
    add: check =>
      Effect.acquireRelease(
        Effect.sync(() => void chatChecks.add(check)),
        () => Effect.sync(() => chatChecks.delete(check)),
      ),
    findings: (source, chat) =>
      Effect.flatMap(capabilities.added, added => Effect.tryPromise(signal => ask(source, added, signal))).pipe(
        Effect.timeout(PATIENCE),
        Effect.onError(() => Effect.sync(stop)),
        Effect.flatMap(findings => {
          const checks = chat === undefined || findings.some(isError) ? [] : Array.from(chatChecks, check => check(source, chat))
          return Effect.map(Effect.all(checks), more => [...more.flat(), ...findings])
        }),
        withPermits(1),
        Effect.catchAll(error => Effect.as(Effect.logWarning('dsh-live-ui: a card could not be checked', error), [])),
      ),
  })
})

export const layer: Layer.Layer<Checker, never, Settings | Capabilities> = Layer.scoped(Checker, make)
