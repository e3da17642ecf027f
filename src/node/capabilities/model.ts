// Serves $dsh/ai, on the chat's own model.
import * as Effect from 'effect/Effect'
import { StreamText } from '../../contract/calls/capabilities.ts'
import { LIMITS } from '../../contract/limits.ts'
import * as Graph from '../../services/Graph.ts'
import { Llm } from '../../services/host/Llm.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Router } from '../transport/Router.ts'
import { createQueue, sized, switchedOn } from './checks.ts'
import { NEEDS } from './offers.ts'

export const feature: Graph.Feature = Graph.feature({
  name: '$dsh/ai',
  needs: [Router, Settings, ...NEEDS['$dsh/ai']],
  start: Effect.gen(function* () {
    const router = yield* Router
    const allowed = switchedOn('$dsh/ai', yield* Settings)
    const sessions = yield* Sessions
    const llm = yield* Llm
    const inTurn = createQueue('model calls', LIMITS.concurrentModelCalls)

    yield* router.serve(StreamText, ({ chat, prompt, system }, emit) =>
      Effect.gen(function* () {
        yield* allowed
        yield* sized('The prompt', prompt + (system ?? ''), LIMITS.promptBytes)
        const { model } = yield* sessions.get(chat)
        yield* inTurn(Effect.zipRight(allowed, llm.stream({ prompt, system, model }, emit)))
        return null
      }),
    )
  }),
})
