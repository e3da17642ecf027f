// The part of a cordis context that every adapter uses.

/** `Services` describes the host services that were injected, as far as an adapter reads them. */
export type CordisContext<Services = unknown> = Services & {
  inject<Injected>(names: readonly string[], callback: (ctx: CordisContext<Injected>) => unknown): unknown
  /** Runs `acquire` now, and what it returns when this context is disposed. */
  effect(acquire: () => () => unknown): () => unknown
  on(event: string, listener: (...args: never[]) => unknown): () => unknown
  /** A service that was not injected, if the host has it at this moment. */
  get(name: string): unknown
}
