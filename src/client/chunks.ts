// Loads the parts of the page's code that are left out of client.js. The host's loader takes one classic script and serves
// no other file, so scripts/build/client.ts turns each `import()` into a call of `loadChunk`, which asks the node half.
import * as Effect from 'effect/Effect'
import { type Call, DISCONNECTED } from '../contract/call.ts'
import { LOAD_CHUNK, ReadChunk } from '../contract/calls/assets.ts'
import { failed } from '../contract/errors.ts'
import { isBreak } from '../engine/transport/keepWatching.ts'
import * as Graph from '../services/Graph.ts'
import { retry } from '../utils/backoff.ts'
import { Caller } from './Caller.ts'

type Factory = (module: { exports: unknown }, require: (name: string) => unknown, load: typeof loadChunk) => void

const factories = new Map<string, Promise<Factory>>()
const modules = new Map<string, unknown>()
let call: Call | undefined

/** What client.js holds or borrows from the host, under the names by which chunks ask for it. */
export function provideModules(loaded: Readonly<Record<string, unknown>>): void {
  for (const [name, exports] of Object.entries(loaded)) modules.set(name, exports)
}

/** A component whose code fails to load stays in its error boundary, so this waits out a restart of the host. */
const PATIENCE_MS = 600_000

async function download(name: string): Promise<Factory> {
  const read = (): Promise<string> => call?.(ReadChunk, { name }) ?? Promise.reject(failed(DISCONNECTED, 'dsh does not answer.'))
  try {
    const code = await retry(read, isBreak, AbortSignal.timeout(PATIENCE_MS))
    return new Function('module', 'require', LOAD_CHUNK, `${code}\n//# sourceURL=dsh-live-ui/${name}`) as Factory
  } catch (error) {
    factories.delete(name)
    throw error
  }
}

/** `names` are the chunk and all that it imports, each after its own imports. Resolves to the exports of the last. */
export async function loadChunk(names: readonly string[]): Promise<unknown> {
  for (const name of names) if (!factories.has(name)) factories.set(name, download(name))
  const loaded = await Promise.all(names.map(name => factories.get(name)!))
  names.forEach((name, index) => {
    if (modules.has(`./${name}`)) return
    const module = { exports: {} }
    loaded[index]!(module, wanted => modules.get(wanted), loadChunk)
    modules.set(`./${name}`, module.exports)
  })
  return modules.get(`./${names.at(-1)}`)
}

export const feature: Graph.Feature = Graph.feature({
  name: 'page code on demand',
  needs: [Caller],
  start: Effect.acquireRelease(
    Effect.map(Caller, caller => void (call = caller.call)),
    () => Effect.sync(() => (call = undefined)),
  ),
})
