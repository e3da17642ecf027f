// Ties the service graph to cordis: one Scope for the plugin, and one for each nested inject.
import * as Cause from 'effect/Cause'
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as Layer from 'effect/Layer'
import * as Logger from 'effect/Logger'
import type * as Scope from 'effect/Scope'
import * as Graph from '../../services/Graph.ts'
import { PluginName, warn } from '../../services/PluginName.ts'
import type { CordisContext } from './context.ts'

/** Offers one host capability to the graph, from the plugin's context. */
export type HostLayer = (ctx: CordisContext) => Effect.Effect<void, never, Graph.Graph | Scope.Scope>

/** Effect's own logger writes to standard output, which in the headless profile holds the model's answer. */
const warnings = Logger.make(({ message, cause }) =>
  console.warn(...[message].flat(), ...(Cause.isEmpty(cause) ? [] : [Cause.squash(cause)])),
)

/** Holds what `work` acquires until cordis disposes `ctx`. The disposer waits for it all to be released. */
function hold(ctx: CordisContext, name: string, work: Effect.Effect<unknown, unknown, Scope.Scope>): () => Promise<unknown> {
  let release = (): Promise<unknown> => Promise.resolve()
  ctx.effect(() => {
    const fiber = Effect.scoped(Effect.zipRight(work, Graph.untilInterrupted)).pipe(
      Effect.catchAllCause(cause => (Cause.isInterruptedOnly(cause) ? Effect.void : Effect.logError(`${name} stopped`, cause))),
      Effect.provideService(PluginName, name),
      Effect.provide(Logger.replace(Logger.defaultLogger, warnings)),
      Effect.runFork,
    )
    release = () => Effect.runPromise(Fiber.interrupt(fiber))
    return release
  })
  return release
}

/**
 * A capability that the host may lack. Its layer is built inside a nested inject of `names`, released when one of them
 * leaves, and built again when they are back. A layer that fails or throws leaves its service missing, and nothing else.
 */
export const optional =
  <I, S, Injected>(
    tag: Context.Tag<I, S>,
    names: readonly string[],
    layer: (ctx: CordisContext<Injected>) => Layer.Layer<I, unknown>,
  ): HostLayer =>
  root =>
    Effect.gen(function* () {
      const graph = yield* Graph.Graph
      const name = yield* PluginName
      const offer = (ctx: CordisContext<Injected>): Effect.Effect<void, never, Scope.Scope> =>
        graph.offer(
          tag,
          Layer.suspend(() => layer(ctx)),
        )
      if (names.length === 0) return yield* offer(root as CordisContext<Injected>)
      let release: (() => Promise<unknown>) | undefined
      yield* Effect.addFinalizer(() => Effect.promise(async () => release?.()))
      root.inject<Injected>(names, ctx => {
        release = hold(ctx, name, offer(ctx))
      })
    })

export interface MountOptions {
  /** Your plugin's name, which starts each line that the graph and the host layers log. */
  readonly name?: string
}

/** The whole of a plugin's `apply`. It never throws: that would stop dsh from booting, or blank its page. */
export function mount(
  ctx: CordisContext,
  layers: readonly HostLayer[],
  features: readonly Graph.Feature[],
  { name = PluginName.defaultValue() }: MountOptions = {},
): void {
  const offers = layers.map(layer =>
    Effect.catchAllDefect(
      Effect.suspend(() => layer(ctx)),
      defect => warn('a host layer threw', defect),
    ),
  )
  // Side by side, so that one that never finishes starting holds up no other.
  const startAll = Effect.all([Graph.runAll(features), ...offers], { concurrency: 'unbounded' })
  try {
    hold(ctx, name, Effect.provideService(startAll, Graph.Graph, Graph.make()))
  } catch (error) {
    console.error(`${name} could not start`, error)
  }
}
