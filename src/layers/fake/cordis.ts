// A fake cordis context: nested injects that follow their services, and effects that end with their context.
import type { CordisContext } from '../cordis/context.ts'

export interface FakeCordis {
  /** What a plugin's `apply` is given. */
  readonly ctx: CordisContext
  /** Adds or replaces a host service. */
  readonly provide: (name: string, service: unknown) => Promise<void>
  readonly remove: (name: string) => Promise<void>
  readonly emit: (event: string, ...args: unknown[]) => void
  /** Unloads the plugin, and waits for its disposers. */
  readonly dispose: () => Promise<void>
  /** How many effects and listeners are held. */
  readonly held: () => number
}

interface Injection {
  readonly names: readonly string[]
  readonly callback: (ctx: never) => unknown
  dispose?: () => Promise<void>
}

export function fakeCordis(initial: Readonly<Record<string, unknown>> = {}): FakeCordis {
  const services = new Map(Object.entries(initial))
  const injections = new Set<Injection>()
  const listeners = new Set<{ readonly event: string; readonly listener: (...args: never[]) => unknown }>()
  let held = 0

  function start(injection: Injection): void {
    if (injection.dispose || !injections.has(injection) || !injection.names.every(name => services.has(name))) return
    const { ctx, dispose } = createContext(injection.names)
    injection.dispose = dispose
    injection.callback(ctx as never)
  }

  async function stop(injection: Injection): Promise<void> {
    await injection.dispose?.()
    injection.dispose = undefined
  }

  function createContext(names: readonly string[]): Pick<FakeCordis, 'ctx' | 'dispose'> {
    const disposers = new Set<() => unknown>()
    let active = true
    const effect: CordisContext['effect'] = acquire => {
      if (!active) throw new Error('cannot create an effect in an inactive context')
      const release = acquire()
      const dispose = (): unknown => (disposers.delete(dispose) ? (held--, release()) : undefined)
      disposers.add(dispose)
      held++
      return dispose
    }
    const ctx: CordisContext<{ provide(name: string, service: unknown): unknown }> = {
      ...Object.fromEntries(names.map(name => [name, services.get(name)])),
      effect,
      get: name => services.get(name),
      provide: (name, service) =>
        effect(() => {
          services.set(name, service)
          injections.forEach(start)
          return () => remove(name)
        }),
      on: (event, listener) =>
        effect(() => {
          const entry = { event, listener }
          listeners.add(entry)
          return () => listeners.delete(entry)
        }),
      inject: (needed, callback) =>
        effect(() => {
          const injection: Injection = { names: needed, callback }
          injections.add(injection)
          queueMicrotask(() => start(injection))
          return () => injections.delete(injection) && stop(injection)
        }),
    }
    async function dispose(): Promise<void> {
      active = false
      await Promise.all(Array.from(disposers, disposer => disposer()))
    }
    return { ctx, dispose }
  }

  async function remove(name: string): Promise<void> {
    services.delete(name)
    await Promise.all([...injections].filter(injection => injection.names.includes(name)).map(stop))
  }

  return {
    ...createContext([]),
    remove,
    async provide(name, service) {
      await remove(name)
      services.set(name, service)
      injections.forEach(start)
    },
    emit: (event, ...args) => listeners.forEach(entry => entry.event === event && entry.listener(...(args as never[]))),
    held: () => held,
  }
}
