// A chat's cards and their versions, for the node half and for the page.
import * as Effect from 'effect/Effect'
import * as Schedule from 'effect/Schedule'
import { WatchFences } from '../../contract/calls/versions.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { Turns } from '../../services/host/Turns.ts'
import { createLatches } from '../latches.ts'
import { repairsIn } from '../repair/record.ts'
import { Router } from '../transport/Router.ts'
import { ChatCards, fencesIn, layer } from './ChatCards.ts'
import { tellingOfSaves } from './saved.ts'

/** A host that cannot read a stored chat has its log only some time after a page has opened it. */
const UNTIL_OPEN = Schedule.union(Schedule.exponential('100 millis'), Schedule.spaced('5 seconds'))

const fences = feature({
  name: 'card versions',
  needs: [Router, Turns],
  start: Effect.gen(function* () {
    const turns = yield* Turns
    const { watch, wake } = createLatches()
    yield* turns.onMessageLogged(({ chat }) => Effect.sync(() => wake(chat)))
    yield* (yield* Router).serve(WatchFences, ({ chat }, emit) =>
      Effect.gen(function* () {
        const changed = yield* watch(chat)
        let sent = 0
        while (true) {
          yield* Effect.zipRight(changed.await, changed.close)
          const logged = yield* Effect.retry(turns.logged(chat), UNTIL_OPEN)
          const all = fencesIn(logged)
          const newest = logged.at(-1)
          emit({ fences: all.slice(sent), newest: { turn: newest?.turn ?? 0, repairs: newest ? repairsIn(newest) : [] } })
          sent = all.length
        }
      }),
    )
  }),
})

export const features: readonly Feature[] = [derived(ChatCards, [Turns], layer), fences, tellingOfSaves]
