// Tells the page the settings in force, and what the host offers under them.
import * as Effect from 'effect/Effect'
import { WatchSettings, WatchStatus } from '../../contract/calls/settings.ts'
import * as Graph from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Capabilities } from '../capabilities/Capabilities.ts'
import { follow } from '../transport/follow.ts'
import { Router } from '../transport/Router.ts'

const serving = Graph.feature({
  name: 'settings',
  needs: [Router, Settings, Capabilities],
  start: Effect.gen(function* () {
    const router = yield* Router
    const settings = yield* Settings
    const { offers, problems } = yield* Capabilities
    yield* router.serve(WatchSettings, (_, emit) => follow([settings], () => emit(settings.get())))
    yield* router.serve(WatchStatus, (_, emit) =>
      follow([settings, offers, problems], () =>
        emit({
          values: settings.get(),
          problems: settings.problems(),
          offers: offers.get(),
          pluginProblems: problems.get().map(({ message }) => message),
        }),
      ),
    )
  }),
})

export const features: readonly Graph.Feature[] = [serving]
