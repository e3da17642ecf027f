// Serves $dsh/web.
import * as Effect from 'effect/Effect'
import { Search } from '../../contract/calls/capabilities.ts'
import { LIMITS } from '../../contract/limits.ts'
import * as Graph from '../../services/Graph.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { Settings } from '../../services/host/Settings.ts'
import { WebSearch } from '../../services/host/WebSearch.ts'
import { Router } from '../transport/Router.ts'
import { createQueue, sized, switchedOn } from './checks.ts'
import { NEEDS } from './offers.ts'

export const feature: Graph.Feature = Graph.feature({
  name: '$dsh/web',
  needs: [Router, Settings, ...NEEDS['$dsh/web']],
  start: Effect.gen(function* () {
    const router = yield* Router
    const allowed = switchedOn('$dsh/web', yield* Settings)
    const sessions = yield* Sessions
    const web = yield* WebSearch
    const inTurn = createQueue('searches', LIMITS.concurrentSearches)

    yield* router.serve(Search, ({ chat, query, maxResults }) =>
      Effect.gen(function* () {
        yield* allowed
        yield* sized('The query', query, LIMITS.queryBytes)
        yield* sessions.get(chat)
        return yield* inTurn(Effect.zipRight(allowed, web.search({ query, maxResults, chat })))
      }),
    )
  }),
})
