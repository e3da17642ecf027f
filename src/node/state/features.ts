// Serves persisted state to the page, and tells the model what the reader changed.
import * as Effect from 'effect/Effect'
import { AnswerSetAside, WatchState, WriteState } from '../../contract/calls/state.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Turns } from '../../services/host/Turns.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'
import { stateNotice } from './notice.ts'
import * as StateFiles from './StateFiles.ts'
import * as StateOwners from './StateOwners.ts'
import * as Unshared from './Unshared.ts'

const calls = feature({
  name: 'persisted state',
  needs: [Router, StateFiles.StateFiles, StateOwners.StateOwners, Unshared.Unshared],
  start: Effect.gen(function* () {
    const router = yield* Router
    const files = yield* StateFiles.StateFiles
    const { find } = yield* StateOwners.StateOwners
    const unshared = yield* Unshared.Unshared
    yield* router.serve(WatchState, ({ store }, emit) => Effect.flatMap(find(store), owner => files.watch(owner, emit)))
    yield* router.serve(WriteState, write =>
      // A page that closes has still made its last change.
      Effect.uninterruptible(Effect.map(unshared.write(write), ({ revision, conflicts }) => ({ revision, conflicts }))),
    )
    yield* router.serve(AnswerSetAside, ({ store, restore }) =>
      Effect.flatMap(find(store), owner => Effect.as(restore ? files.restore(owner) : files.dismiss(owner), null)),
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

/** They need `Stores`, `SandboxPolicy`, `Sessions`, `Settings` and `Router`. Without `Turns`, the model is told nothing. */
export const features: readonly Feature[] = [
  derived(StateFiles.StateFiles, [Stores], StateFiles.layer),
  derived(StateOwners.StateOwners, [StateFiles.StateFiles, SandboxPolicy, Sessions], StateOwners.layer),
  derived(Unshared.Unshared, [Stores, StateFiles.StateFiles, StateOwners.StateOwners, Settings], Unshared.layer),
  calls,
  sharing,
]
