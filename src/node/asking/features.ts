// Asking: the model's tool, and the calls with which a page answers it.
import * as Effect from 'effect/Effect'
import { CloseForm, FORM_CLOSED, WatchForms } from '../../contract/calls/asking.ts'
import { denied } from '../../contract/errors.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { problemWithData } from '../../utils/cardData.ts'
import { follow } from '../transport/follow.ts'
import { Router } from '../transport/Router.ts'
import { Forms, layer } from './Forms.ts'
import { askWithCard } from './tool.ts'

const inPages = Effect.gen(function* () {
  const router = yield* Router
  const { hasPage, waiting, close } = yield* Forms
  yield* router.serve(WatchForms, ({ chat }, emit) =>
    follow([waiting], () => emit(waiting.get().flatMap(entry => (entry.chat === chat ? [entry.form] : [])))),
  )
  yield* router.serve(CloseForm, ({ chat, form, outcome }) =>
    Effect.gen(function* () {
      const problem = outcome.kind === 'submitted' && problemWithData(outcome.json)
      if (problem) return yield* problem
      return close(chat, form, outcome) ? null : yield* denied(FORM_CLOSED, 'This form no longer waits for an answer.')
    }),
  )
  hasPage.set(true)
  yield* Effect.addFinalizer(() => Effect.sync(() => hasPage.set(false)))
})

export const features: readonly Feature[] = [
  derived(Forms, [], layer),
  feature({ name: 'forms in pages', needs: [Router, Forms], start: inPages }),
  askWithCard,
]
