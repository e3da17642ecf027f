// Tells the page the settings in force, and what the host offers under them.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { WatchSettings, WatchStatus } from '../../contract/calls/settings.ts'
import type { Store } from '../../utils/store.ts'
import * as Graph from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { offers } from '../capabilities/offers.ts'
import { Router } from '../transport/Router.ts'

/** Calls `send` now, and after each change of any of the stores. */
const follow = (stores: readonly Store<unknown>[], send: () => void): Effect.Effect<never, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => stores.map(store => store.subscribe(send))),
    stops => Effect.sync(() => stops.forEach(stop => stop())),
  ).pipe(Effect.zipRight(Effect.sync(send)), Effect.zipRight(Effect.never))

const serving = Graph.feature({
  name: 'settings',
  needs: [Router, Settings],
  start: Effect.gen(function* () {
    const router = yield* Router
    const settings = yield* Settings
    const offered = yield* offers
    yield* router.serve(WatchSettings, (_, emit) => follow([settings], () => emit(settings.get())))
    yield* router.serve(WatchStatus, (_, emit) =>
      follow([settings, offered], () => emit({ values: settings.get(), problems: settings.problems(), offers: offered.get() })),
    )
  }),
})

export const features: readonly Graph.Feature[] = [serving]
