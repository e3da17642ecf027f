// The live service graph. Services are offered and withdrawn while the plugin runs; a feature runs while all that it needs is there.
import * as Cause from 'effect/Cause'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Fiber from 'effect/Fiber'
import * as Layer from 'effect/Layer'
import * as Scope from 'effect/Scope'
import { createStore } from '../contract/store.ts'

// oxlint-disable-next-line typescript/no-explicit-any -- tags are invariant, so no narrower type admits them all
export type AnyTag = Context.Tag<any, any>
type Needs<Tags extends readonly AnyTag[]> = Context.Tag.Identifier<Tags[number]>

/** Something that the plugin does. `start` acquires and returns; work that goes on is forked into its Scope. */
export interface Feature<Tags extends readonly AnyTag[] = readonly AnyTag[]> {
  readonly name: string
  readonly needs: Tags
  readonly start: Effect.Effect<unknown, unknown, Needs<Tags> | Scope.Scope | Graph>
}

export const feature = <const Tags extends readonly AnyTag[]>(definition: Feature<Tags>): Feature => definition as Feature

export interface FeatureStatus {
  readonly name: string
  readonly on: boolean
  /** Why it is off. */
  readonly reason?: string
}

export class Graph extends Context.Tag('dsh-live-ui/Graph')<
  Graph,
  {
    /** Builds the layer and offers its services until the Scope closes. If it fails, they stay missing and the cause is kept. */
    readonly offer: <I, S, R>(
      tag: Context.Tag<I, S>,
      layer: Layer.Layer<I, unknown, R>,
    ) => Effect.Effect<void, never, R | Scope.Scope>
    /** Starts the feature whenever its needs are met, and stops it before one of them leaves. Its failure costs only itself. */
    readonly run: (feature: Feature) => Effect.Effect<void, never, Scope.Scope>
    readonly status: () => readonly FeatureStatus[]
    /** Names those of the services that are not offered now, with the cause where one failed. Undefined if all are. */
    readonly lacking: (tags: readonly AnyTag[]) => string | undefined
    /** The listener is called when a service has come, gone or failed. Returns the way to stop. */
    readonly subscribe: (listener: () => void) => () => void
  }
>() {}

interface Slot {
  readonly feature: Feature
  running?: Scope.CloseableScope
  on: boolean
  failure?: string
}

const shortName = (tag: AnyTag): string => tag.key.slice(tag.key.lastIndexOf('/') + 1)

function describe(cause: Cause.Cause<unknown>): string {
  const error = Cause.squash(cause)
  return error instanceof Error ? error.message : String(error)
}

/** A finalizer that throws must not keep the others from running, or reach the host. */
const close = (scope: Scope.CloseableScope, name: string): Effect.Effect<void> =>
  Effect.catchAllCause(Scope.close(scope, Exit.void), cause =>
    Effect.logWarning(`dsh-live-ui: ${name} did not stop cleanly`, cause),
  )

export function make(): Context.Tag.Service<Graph> {
  const services = new Map<string, unknown>()
  const broken = new Map<string, string>()
  const slots = new Set<Slot>()
  const revision = createStore(0)
  const changed = (): void => revision.set(revision.get() + 1)

  const missing = (slot: Slot): readonly AnyTag[] => slot.feature.needs.filter(tag => !services.has(tag.key))

  const start = (slot: Slot): Effect.Effect<void> =>
    Effect.gen(function* () {
      const scope = yield* Scope.make()
      if (slot.running || !slots.has(slot) || missing(slot).length > 0) return
      slot.running = scope
      slot.failure = undefined
      const needed = Context.unsafeMake<unknown>(new Map(slot.feature.needs.map(tag => [tag.key, services.get(tag.key)])))
      const starting = slot.feature.start.pipe(Scope.extend(scope), Effect.provideService(Graph, graph), Effect.provide(needed))
      // On its own fiber, so that a need that leaves midway interrupts it.
      const fiber = yield* Effect.forkDaemon(Effect.interruptible(starting))
      yield* Scope.addFinalizer(scope, Fiber.interrupt(fiber))
      const exit = yield* Fiber.await(fiber)
      if (slot.running !== scope) return
      slot.on = Exit.isSuccess(exit)
      if (Exit.isSuccess(exit)) return
      slot.failure = describe(exit.cause)
      yield* Effect.logWarning(`dsh-live-ui: ${slot.feature.name} is off`, exit.cause)
      yield* close(scope, slot.feature.name)
    })

  const stop = (slot: Slot): Effect.Effect<void> =>
    Effect.suspend(() => {
      const scope = slot.running
      slot.running = undefined
      slot.on = false
      return scope ? close(scope, slot.feature.name) : Effect.void
    })

  const dependents = (tag: AnyTag): Slot[] => [...slots].filter(slot => slot.feature.needs.some(need => need.key === tag.key))

  const withdraw = (tag: AnyTag, service: unknown): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (services.get(tag.key) !== service) return Effect.void
      services.delete(tag.key)
      changed()
      return Effect.forEach(dependents(tag).reverse(), stop, { discard: true })
    })

  const graph: Context.Tag.Service<Graph> = {
    offer: (tag, layer) =>
      Effect.gen(function* () {
        const scope = yield* Effect.acquireRelease(Scope.make(), made => close(made, shortName(tag)))
        const built = yield* Effect.exit(Layer.buildWithScope(layer, scope))
        if (Exit.isFailure(built)) {
          broken.set(tag.key, describe(built.cause))
          changed()
          yield* Effect.logWarning(`dsh-live-ui: ${shortName(tag)} is not available`, built.cause)
          return yield* close(scope, shortName(tag))
        }
        const service = Context.unsafeGet(built.value, tag)
        // A replacement can arrive before the one that it replaces has gone.
        if (services.has(tag.key)) yield* withdraw(tag, services.get(tag.key))
        broken.delete(tag.key)
        services.set(tag.key, service)
        yield* Scope.addFinalizer(scope, withdraw(tag, service))
        changed()
        yield* Effect.forEach(dependents(tag), start, { discard: true, concurrency: 'unbounded' })
      }),

    run: definition =>
      Effect.acquireRelease(
        Effect.sync(() => {
          const slot: Slot = { feature: definition, on: false }
          slots.add(slot)
          return slot
        }),
        slot => Effect.suspend(() => (slots.delete(slot) ? stop(slot) : Effect.void)),
      ).pipe(Effect.flatMap(start)),

    status: () =>
      Array.from(slots, slot => {
        const reason = graph.lacking(slot.feature.needs) ?? slot.failure
        return slot.on ? { name: slot.feature.name, on: true } : { name: slot.feature.name, on: false, reason }
      }),

    lacking(tags) {
      const absent = tags.filter(tag => !services.has(tag.key))
      const names = absent.map(tag => (broken.has(tag.key) ? `${shortName(tag)} (${broken.get(tag.key)})` : shortName(tag)))
      return names.length > 0 ? `needs ${names.join(', ')}` : undefined
    },

    subscribe: revision.subscribe,
  }
  return graph
}

export const layer: Layer.Layer<Graph> = Layer.sync(Graph, make)

/** A feature whose job is to offer one service, built from others. */
export const derived = <I, S, const Tags extends readonly AnyTag[]>(
  tag: Context.Tag<I, S>,
  needs: Tags,
  from: Layer.Layer<I, unknown, Needs<Tags> | Graph>,
): Feature => feature({ name: shortName(tag), needs, start: Effect.flatMap(Graph, graph => graph.offer(tag, from)) })

/** Runs each feature until the Scope closes. */
export const runAll = (features: readonly Feature[]): Effect.Effect<void, never, Graph | Scope.Scope> =>
  Effect.flatMap(Graph, graph => Effect.forEach(features, graph.run, { discard: true }))
