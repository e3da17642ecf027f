// The registry of what a card can do, and the call by which the page follows it.
import * as Effect from 'effect/Effect'
import { WatchOffers } from '../../contract/calls/capabilities.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { follow } from '../transport/follow.ts'
import { Router } from '../transport/Router.ts'
import { Capabilities, layer } from './Capabilities.ts'
import { liveUiService } from './liveUi.ts'
import { remembering } from './remembered.ts'

const offering = feature({
  name: 'offers',
  needs: [Router, Capabilities],
  start: Effect.gen(function* () {
    const { offers } = yield* Capabilities
    yield* (yield* Router).serve(WatchOffers, (_, emit) => follow([offers], () => emit(offers.get())))
  }),
})

export const features: readonly Feature[] = [derived(Capabilities, [Settings], layer), offering, remembering, liveUiService]
