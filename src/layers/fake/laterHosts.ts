// Host services shaped like those of dsh versions that the tests cannot boot, for a fake cordis context.
import type { ComponentType } from 'react'
import type { SlotEntry } from '../../services/page/Slots.ts'

interface FakeEntry {
  readonly options: SlotEntry
  component: ComponentType<never>
}

export interface FakeHostSlots {
  readonly inject: (name: string, callback: () => () => void) => () => void
  readonly register: (options: SlotEntry, component: ComponentType<never>) => () => void
  readonly entries: (name: string) => FakeEntry[]
  readonly subscribe: (name: string, listener: () => void) => () => void
}

/** The page's `slots`, with the named slots declared. `frozen`: an entry's component cannot be replaced. */
export function fakeHostSlots(declared: readonly string[], { frozen = false } = {}): FakeHostSlots {
  const entries = new Set<FakeEntry>()
  const listeners = new Set<() => void>()
  const changed = (): void => queueMicrotask(() => listeners.forEach(listener => listener()))
  return {
    inject: (name, callback) => (declared.includes(name) ? callback() : () => {}),
    register(options, component) {
      if (!declared.includes(options.name)) throw new Error(`slot "${options.name}" is not declared`)
      const entry = frozen ? Object.freeze({ options, component }) : { options, component }
      entries.add(entry)
      changed()
      return () => {
        entries.delete(entry)
        changed()
      }
    },
    entries: name => [...entries].filter(entry => entry.options.name === name),
    subscribe(_, listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}

interface FetchRoute {
  readonly path: string
  readonly fetch: (request: Request) => Promise<Response>
}

export interface FakeConnection {
  /** The node half's `connection`, and the page's. */
  readonly node: object
  readonly page: object
  loggedIn: boolean
}

/**
 * Desktop, and the web from 0.2.2: there is no `webServer` for a plugin, so `rpc.handle` throws, and the only way in is a
 * fetch route under /api, which needs the login.
 */
export function fakeFencedConnection(): FakeConnection {
  const routes = new Set<FetchRoute>()

  async function call(channel: string, endpoint: string, payload: unknown, signal: AbortSignal): Promise<unknown> {
    const path = `${channel}/${endpoint}`
    const route = [...routes].find(candidate => candidate.path === path)
    if (!connection.loggedIn || !route) throw new Error(`transport failure for ${path}: HTTP ${connection.loggedIn ? 404 : 401}`)
    const body = JSON.stringify({ type: 'client-request', rpcId: 'request', method: endpoint, payload })
    const response = await route.fetch(new Request(`http://app.invalid${path}`, { method: 'POST', body, signal }))
    return ((await response.json()) as { result: unknown }).result
  }

  function register(route: FetchRoute): () => void {
    routes.add(route)
    return () => void routes.delete(route)
  }

  function handle(): never {
    throw new Error('cannot get property "webServer" without inject')
  }

  const connection: FakeConnection = { node: { fetch: { register }, rpc: { handle } }, page: { rpc: { call } }, loggedIn: true }
  return connection
}
