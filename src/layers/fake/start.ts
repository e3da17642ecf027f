// Runs features on a fake host, whose services a test can take away and bring back.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import type * as Layer from 'effect/Layer'
import * as Scope from 'effect/Scope'
import type { SettingsValues } from '../../contract/settings.ts'
import * as Graph from '../../services/Graph.ts'
import { type FakeHost, fakeHost, type Profile, type Provision, web } from './profiles.ts'

export interface StartOptions {
  /** `web`, unless given. */
  readonly profile?: Profile
  readonly settings?: Partial<SettingsValues>
}

export interface RunningHost extends FakeHost {
  readonly graph: Context.Tag.Service<Graph.Graph>
  /** Returns when the features that needed the service have stopped. */
  readonly withdraw: (tag: Graph.AnyTag) => Effect.Effect<void>
  /** Offers the profile's service again, or `layer` in its place. Returns when the features that need it have started. */
  readonly offer: (tag: Graph.AnyTag, layer?: Provision['layer']) => Effect.Effect<void>
}

/** Returns when every feature has started or is off. Closing the Scope unloads them. */
export const startOnFakes = (
  features: readonly Graph.Feature[],
  { profile = web, settings }: StartOptions = {},
): Effect.Effect<RunningHost, never, Scope.Scope> =>
  Effect.gen(function* () {
    const host = yield* fakeHost(settings)
    const graph = Graph.make()
    const provisions = profile(host)
    const scopes = new Map<string, Scope.CloseableScope>()

    const withdraw = (tag: Graph.AnyTag): Effect.Effect<void> =>
      Effect.suspend(() => {
        const scope = scopes.get(tag.key)
        return scope ? Scope.close(scope, Exit.void) : Effect.void
      })

    const offer: RunningHost['offer'] = (tag, layer = provisions.find(provision => provision.tag === tag)?.layer) =>
      Effect.gen(function* () {
        if (!layer) return yield* Effect.dieMessage(`This profile has no ${tag.key}.`)
        yield* withdraw(tag)
        const scope = yield* Scope.make()
        scopes.set(tag.key, scope)
        yield* Scope.extend(graph.offer(tag, layer as Layer.Layer<unknown, unknown>), scope)
      })

    yield* Effect.addFinalizer(() => Effect.forEach(scopes.values(), scope => Scope.close(scope, Exit.void)))
    for (const { tag } of provisions) yield* offer(tag)
    yield* Effect.provideService(Graph.runAll(features), Graph.Graph, graph)
    return { ...host, graph, withdraw, offer }
  })
