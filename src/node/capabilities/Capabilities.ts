// The registry of capability modules. Each stays for the length of a Scope: ours for the plugin's life, another plugin's for its own.
import * as Context from 'effect/Context'
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { builtInExports } from '../../assets/builtIn.ts'
import type { Capability } from '../../capabilities/define.ts'
import { offerOf, specifierOf } from '../../capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../capabilities/index.ts'
import { parsePackagePath, plainSpecifier } from '../../compiler/specifiers.ts'
import { asFailure, type CallError, failed } from '../../contract/errors.ts'
import type { Offer } from '../../contract/offers.ts'
import { isProvided } from '../../contract/provided.ts'
import { registered } from '../../layers/registered.ts'
import { Graph } from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'
import { type AddedModule, type AddedModules, stubModule } from '../packages/added.ts'
import { serving } from './serve.ts'

export class Capabilities extends Context.Tag('dsh-live-ui/Capabilities')<
  Capabilities,
  {
    /**
     * Offers another plugin's capability until the Scope closes. It fails if one of its names is taken. Otherwise it gives the
     * problems of those of its `modules` that do not compile, which cost only themselves.
     */
    readonly register: (capability: Capability) => Effect.Effect<readonly string[], CallError, Scope.Scope>
    readonly all: Store<readonly Capability[]>
    /** One for each of `all`, in order, under the present settings and services. Listeners hear only of a real change. */
    readonly offers: Store<readonly Offer[]>
    /** What cards can import from other plugins. It waits for any module that is still being compiled. */
    readonly added: Effect.Effect<AddedModules>
    /** Logs a problem, keeps it in `problems` until the Scope closes, and gives it back. */
    readonly report: (problem: string) => Effect.Effect<string, never, Scope.Scope>
    readonly problems: Store<readonly { readonly message: string }[]>
  }
>() {}

/** Keeps `member` in the list until the Scope closes. */
const listed = <A>(list: WritableStore<readonly A[]>, member: A): Effect.Effect<void, never, Scope.Scope> =>
  registered(() => {
    list.set([...list.get(), member])
    return () => list.set(list.get().filter(other => other !== member))
  })

const specifiersOf = (capability: Capability): string[] => [specifierOf(capability), ...Object.keys(capability.modules ?? {})]

/** It brings two parsers, which the host should not load at every start. */
const compiler = Effect.promise(() => import('../packages/compileAdded.ts'))

const make = Effect.gen(function* () {
  const graph = yield* Graph
  const settings = yield* Settings
  const all = createStore<readonly Capability[]>([])
  const compiling = createStore<readonly Deferred.Deferred<void>[]>([])
  const added = createStore<readonly (readonly [string, AddedModule])[]>([])
  const broken = createStore<readonly { readonly capability: Capability; readonly reason: string }[]>([])
  const problems = createStore<readonly { readonly message: string }[]>([])
  const offers = createStore<readonly Offer[]>([])

  const lacking = (capability: Capability): string | undefined =>
    graph.lacking(capability.needs ?? []) ?? broken.get().find(entry => entry.capability === capability)?.reason

  function refresh(): void {
    const next = all.get().map(capability => offerOf(capability, settings.get(), lacking(capability)))
    if (JSON.stringify(next) !== JSON.stringify(offers.get())) offers.set(next)
  }
  for (const source of [all, broken, graph, settings]) yield* registered(() => source.subscribe(refresh))

  const report = (message: string): Effect.Effect<string, never, Scope.Scope> =>
    Effect.as(Effect.zipRight(Effect.logWarning(`dsh-live-ui: ${message}`), listed(problems, { message })), message)

  const serve = (capability: Capability): Effect.Effect<readonly string[], never, Scope.Scope> =>
    Effect.suspend(() => {
      const found: string[] = []
      const onBroken = (cause: string): Effect.Effect<unknown, never, Scope.Scope> =>
        report(`${specifierOf(capability)} could not start. ${cause}`).pipe(
          Effect.map(problem => found.push(problem)),
          Effect.zipRight(listed(broken, { capability, reason: `${capability.name} (${cause})` })),
        )
      return Effect.as(graph.run(serving(capability, settings, onBroken)), found)
    })

  function whyRefused(capability: Capability): CallError | undefined {
    const taken = new Set(all.get().flatMap(specifiersOf))
    const isTaken = (name: string): boolean => taken.has(name) || isProvided(plainSpecifier(name)) || !!builtInExports(name)
    const clash = specifiersOf(capability).find(isTaken)
    if (clash !== undefined) return failed('NAME_TAKEN', `The name ${clash} is taken.`)
    const unfit = Object.keys(capability.modules ?? {}).find(name => !parsePackagePath(name))
    return unfit === undefined
      ? undefined
      : failed('BAD_REGISTRATION', `modules: "${unfit}" must be named like a package, such as @acme/ui.`)
  }

  const addModule = ([specifier, source]: [string, string]): Effect.Effect<string[], never, Scope.Scope> =>
    Effect.flatMap(compiler, ({ compileAdded }) => Effect.try({ try: () => compileAdded(source), catch: asFailure })).pipe(
      Effect.flatMap(module => Effect.as(listed(added, [specifier, module]), [])),
      Effect.catchAll(({ message }) =>
        Effect.map(report(`The module ${specifier} was left out. ${message}`), problem => [problem]),
      ),
    )

  /** Checks and lists it in one step, so that of two with one name only the first gets it. */
  const claim = (capability: Capability): Effect.Effect<unknown, CallError, Scope.Scope> =>
    Effect.acquireRelease(
      Effect.suspend(() => whyRefused(capability) ?? Effect.succeed(all.set([...all.get(), capability]))),
      () => Effect.sync(() => all.set(all.get().filter(other => other !== capability))),
    )

  // It is offered at once, so that the first prompt teaches it. A card that imports it meanwhile waits in `added`.
  const register = (capability: Capability): Effect.Effect<readonly string[], CallError, Scope.Scope> =>
    Effect.gen(function* () {
      yield* claim(capability)
      yield* listed(added, [specifierOf(capability), stubModule(capability)])
      const compiled = yield* Deferred.make<void>()
      yield* listed(compiling, compiled)
      const compile = Effect.forEach(Object.entries(capability.modules ?? {}), addModule).pipe(
        Effect.ensuring(Deferred.succeed(compiled, undefined)),
      )
      const found = yield* Effect.all([serve(capability), compile], { concurrency: 2 })
      return found.flat(2)
    })

  const whenCompiled = Effect.suspend(() => Effect.forEach(compiling.get(), Deferred.await))

  all.set(BUILT_IN_CAPABILITIES)
  yield* Effect.forEach(BUILT_IN_CAPABILITIES, serve, { discard: true })
  return Capabilities.of({ register, all, offers, added: Effect.map(whenCompiled, () => new Map(added.get())), report, problems })
})

export const layer: Layer.Layer<Capabilities, never, Graph | Settings> = Layer.scoped(Capabilities, make)
