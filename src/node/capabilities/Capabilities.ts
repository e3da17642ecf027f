// The registry of capability modules. Each stays for the length of a Scope: ours for the plugin's life, another plugin's for its own.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import type { Capability } from '../../capabilities/define.ts'
import { offerOf, specifierOf } from '../../capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../capabilities/index.ts'
import { type CallError, failed } from '../../contract/errors.ts'
import type { Offer } from '../../contract/offers.ts'
import { registered } from '../../layers/registered.ts'
import { Graph } from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { createStore, type Store } from '../../utils/store.ts'
import { serving } from './serve.ts'

export class Capabilities extends Context.Tag('dsh-live-ui/Capabilities')<
  Capabilities,
  {
    /** Offers the module until the Scope closes. It fails as `NAME_TAKEN` if another has its name. */
    readonly register: (capability: Capability) => Effect.Effect<void, CallError, Scope.Scope>
    readonly all: Store<readonly Capability[]>
    /** One for each of `all`, in order, under the present settings and services. Listeners hear only of a real change. */
    readonly offers: Store<readonly Offer[]>
  }
>() {}

const make = Effect.gen(function* () {
  const graph = yield* Graph
  const settings = yield* Settings
  const all = createStore<readonly Capability[]>([])
  const offers = createStore<readonly Offer[]>([])

  function refresh(): void {
    const next = all.get().map(capability => offerOf(capability, settings.get(), graph.lacking(capability.needs ?? [])))
    if (JSON.stringify(next) !== JSON.stringify(offers.get())) offers.set(next)
  }
  for (const source of [all, graph, settings]) yield* registered(() => source.subscribe(refresh))

  const register = (capability: Capability): Effect.Effect<void, CallError, Scope.Scope> =>
    Effect.gen(function* () {
      if (all.get().some(other => other.name === capability.name))
        return yield* failed('NAME_TAKEN', `${specifierOf(capability)} is already registered.`)
      yield* registered(() => {
        all.set([...all.get(), capability])
        return () => all.set(all.get().filter(other => other !== capability))
      })
      yield* graph.run(serving(capability, settings))
    })

  yield* Effect.forEach(BUILT_IN_CAPABILITIES, register, { discard: true })
  return Capabilities.of({ register, all, offers })
})

export const layer: Layer.Layer<Capabilities, CallError, Graph | Settings> = Layer.scoped(Capabilities, make)
