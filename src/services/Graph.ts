// The live service graph. Services are offered and withdrawn while the plugin runs; a feature runs while all that it needs is there.
import * as Cause from 'effect/Cause'
import * as Context from 'effect/Context'
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Fiber from 'effect/Fiber'
import * as FiberId from 'effect/FiberId'
import * as Layer from 'effect/Layer'
import * as Runtime from 'effect/Runtime'
import * as Scope from 'effect/Scope'
import { createStore } from '../utils/store.ts'
import { warn } from './PluginName.ts'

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
    /** The service, if it is offered now. For a quick question only: whoever keeps it must name it in `needs`. */
    readonly find: <I, S>(tag: Context.Tag<I, S>) => S | undefined
    /** Names those of the services that are not offered now, with the cause where one failed. Undefined if all are. */
    readonly lacking: (tags: readonly AnyTag[]) => string | undefined
    /** The listener is called when a service has come, gone or failed. Returns the way to stop. */
    readonly subscribe: (listener: () => void) => () => void
  }
>() {}

interface Offer {
  readonly service: unknown
  /** Once it is withdrawn, waits until the features that used it have stopped. */
  unused: Effect.Effect<unknown>
}

interface Run {
  on: boolean
  failure?: string
  readonly fiber: Fiber.RuntimeFiber<unknown>
}

interface Entry {
  readonly feature: Feature
  /** The run that its present needs began, even one that failed: it is tried again only when one of them returns. */
  run?: Run
  closing?: boolean
  /** Waits until the newest run has released all that it held. */
  released: Effect.Effect<unknown>
}

/** `Effect.never`, without the timer by which that keeps a process alive. */
export const untilInterrupted: Effect.Effect<never> = Effect.async(() => {})

/** `Fs`, for the tag `dsh-live-ui/Fs`. */
export const shortName = (tag: AnyTag): string => tag.key.slice(tag.key.lastIndexOf('/') + 1)

function describe(cause: Cause.Cause<unknown>): string {
  const error = Cause.squash(cause)
  return error instanceof Error ? error.message : String(error)
}

/** A finalizer that throws must not keep the others from running, or reach the host. */
const close = (scope: Scope.CloseableScope, name: string): Effect.Effect<void> =>
  Effect.catchAllCause(Scope.close(scope, Exit.void), cause => warn(`${name} did not stop cleanly`, cause))

export function make(): Context.Tag.Service<Graph> {
  const offers = new Map<string, Offer>()
  const broken = new Map<string, { readonly reason: string }>()
  const entries = new Set<Entry>()
  const revision = createStore(0)
  const changed = Effect.sync(() => revision.set(revision.get() + 1)).pipe(Effect.catchAllDefect(Effect.logWarning))

  /** Starts the feature, holds what it acquired until interrupted, and then releases that. */
  const live = ({ name, needs, start }: Feature, outcome: Deferred.Deferred<string | undefined>): Effect.Effect<unknown> => {
    const needed = Context.unsafeMake<unknown>(new Map(needs.map(tag => [tag.key, offers.get(tag.key)?.service])))
    return Effect.acquireUseRelease(
      Scope.make(),
      scope =>
        start.pipe(
          Scope.extend(scope),
          Effect.provideService(Graph, graph),
          Effect.provide(needed),
          Effect.matchCauseEffect({
            onSuccess: () => Effect.zipRight(Deferred.succeed(outcome, undefined), untilInterrupted),
            onFailure: cause => Effect.as(warn(`${name} is off`, cause), describe(cause)),
          }),
        ),
      scope => close(scope, name),
    ).pipe(Effect.tap(failure => Deferred.succeed(outcome, failure)))
  }

  /** Returns when the feature is on, has failed, or has been stopped. It begins only after its last run has let go. */
  const start = (entry: Entry): Effect.Effect<void> =>
    Effect.gen(function* () {
      const outcome = yield* Deferred.make<string | undefined>()
      const runtime = yield* Effect.uninterruptible(Effect.runtime())
      if (entry.run || entry.closing || graph.lacking(entry.feature.needs)) return
      const running = Effect.zipRight(entry.released, Effect.interruptible(live(entry.feature, outcome)))
      const fiber = Runtime.runFork(runtime, running, { immediate: false })
      const run: Run = { fiber, on: false }
      entry.run = run
      entry.released = Fiber.await(fiber)
      fiber.addObserver(() => Deferred.unsafeDone(outcome, Exit.succeed('stopped')))
      run.failure = yield* Deferred.await(outcome)
      run.on = run.failure === undefined
    })

  /** Begins to stop the feature now. The result waits until it holds nothing, even if it was stopping already. */
  const stop = (entry: Entry): Effect.Effect<unknown> => {
    entry.run?.fiber.unsafeInterruptAsFork(FiberId.none)
    entry.run = undefined
    return entry.released
  }

  const dependents = (tag: AnyTag): Entry[] =>
    [...entries].filter(entry => entry.feature.needs.some(need => need.key === tag.key))

  const withdraw = (tag: AnyTag, offer: Offer): Effect.Effect<void> =>
    Effect.suspend(() => {
      if (offers.get(tag.key) === offer) {
        offers.delete(tag.key)
        offer.unused = Effect.all(dependents(tag).map(stop))
      }
      return Effect.zipRight(offer.unused, changed)
    })

  const markBroken = (tag: AnyTag, cause: Cause.Cause<unknown>): Effect.Effect<void, never, Scope.Scope> =>
    Effect.gen(function* () {
      const mark = { reason: describe(cause) }
      broken.set(tag.key, mark)
      yield* Effect.addFinalizer(() => Effect.sync(() => broken.get(tag.key) === mark && broken.delete(tag.key)))
      yield* warn(`${shortName(tag)} is not available`, cause)
      yield* changed
    })

  const graph: Context.Tag.Service<Graph> = {
    offer: (tag, layer) =>
      Effect.gen(function* () {
        const scope = yield* Effect.acquireRelease(Scope.make(), made => close(made, shortName(tag)))
        const built = yield* Effect.exit(Effect.map(Layer.buildWithScope(layer, scope), Context.unsafeGet(tag)))
        if (Exit.isFailure(built)) return yield* Effect.zipRight(close(scope, shortName(tag)), markBroken(tag, built.cause))
        const offer: Offer = { service: built.value, unused: Effect.void }
        yield* Scope.addFinalizer(scope, withdraw(tag, offer))
        // A replacement can arrive before the one that it replaces has gone.
        for (let old = offers.get(tag.key); old; old = offers.get(tag.key)) yield* withdraw(tag, old)
        broken.delete(tag.key)
        offers.set(tag.key, offer)
        yield* changed
        yield* Effect.forEach(dependents(tag), start, { discard: true, concurrency: 'unbounded' })
      }),

    run: definition =>
      Effect.acquireRelease(
        Effect.sync(() => {
          const entry: Entry = { feature: definition, released: Effect.void }
          entries.add(entry)
          return entry
        }),
        entry =>
          Effect.suspend(() => {
            entry.closing = true
            return Effect.map(stop(entry), () => entries.delete(entry))
          }),
      ).pipe(Effect.flatMap(start)),

    status: () =>
      Array.from(entries, ({ feature: { name, needs }, run }) => {
        const lacking = graph.lacking(needs)
        return run?.on ? { name, on: true } : { name, on: false, reason: lacking ? `needs ${lacking}` : run?.failure }
      }),

    find: tag => offers.get(tag.key)?.service as never,
    lacking(tags) {
      const absent = tags.filter(tag => !offers.has(tag.key))
      const names = absent.map(tag => shortName(tag) + (broken.has(tag.key) ? ` (${broken.get(tag.key)?.reason})` : ''))
      return names.length > 0 ? names.join(', ') : undefined
    },

    subscribe: revision.subscribe,
  }
  return graph
}

/** A feature whose job is to offer one service, built from others. */
export const derived = <I, S, const Tags extends readonly AnyTag[]>(
  tag: Context.Tag<I, S>,
  needs: Tags,
  from: Layer.Layer<I, unknown, Needs<Tags> | Graph>,
): Feature => feature({ name: shortName(tag), needs, start: Effect.flatMap(Graph, graph => graph.offer(tag, from)) })

/** Runs each feature until the Scope closes. */
export const runAll = (features: readonly Feature[]): Effect.Effect<void, never, Graph | Scope.Scope> =>
  Effect.flatMap(Graph, graph => Effect.forEach(features, graph.run, { discard: true, concurrency: 'unbounded' }))
