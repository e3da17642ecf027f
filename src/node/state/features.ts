// Serves persisted state to the page, and tells the model what the reader changed.
import * as Effect from 'effect/Effect'
import { WatchState, WriteState } from '../../contract/calls/state.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Turns } from '../../services/host/Turns.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'
import { stateNotice } from './notice.ts'
import * as States from './States.ts'
import * as Unshared from './Unshared.ts'

const calls = feature({
  name: 'persisted state',
  needs: [Router, States.States, Unshared.Unshared],
  start: Effect.gen(function* () {
    const router = yield* Router
    const states = yield* States.States
    const unshared = yield* Unshared.Unshared
    yield* router.serve(WatchState, ({ store }, emit) => states.watch(store, emit))
    yield* router.serve(WriteState, ({ store, changes, byReader }) =>
      // A page that closes has still made its last change.
      Effect.uninterruptible(Effect.map(unshared.write(store, changes, byReader), ({ revision }) => ({ revision }))),
    )
  }),
})

const sharing = feature({
  name: 'shared state',
  needs: [Turns, Unshared.Unshared],
  start: Effect.gen(function* () {
    const turns = yield* Turns
    const unshared = yield* Unshared.Unshared
    yield* turns.onReaderMessage(({ chat }) =>
      unshared.take(chat).pipe(
        Effect.map(changed => (changed.length > 0 ? stateNotice(changed) : undefined)),
        Effect.catchAll(error =>
          Effect.as(Effect.logWarning(`dsh-live-ui: changed state was not shared. ${error.message}`), undefined),
        ),
      ),
    )
  }),
})

/** They need `Stores`, `SandboxPolicy`, `Settings` and `Router`. Without `Turns`, the model is told nothing. */
export const features: readonly Feature[] = [
  derived(States.States, [Stores, SandboxPolicy], States.layer),
  derived(Unshared.Unshared, [Stores, States.States, Settings], Unshared.layer),
  calls,
  sharing,
]
