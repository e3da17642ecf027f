// Inspection: the model's tool, the check of a first render, and pointing.
import * as Effect from 'effect/Effect'
import { AnswerQuestion, WatchQuestions } from '../../contract/calls/inspection.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { StateOwners } from '../state/StateOwners.ts'
import { Router } from '../transport/Router.ts'
import { firstRenders } from './firstRender.ts'
import { Inspector, layer } from './Inspector.ts'
import { pointing } from './pointing.ts'
import { inspectCard } from './tool.ts'

const inPages = Effect.gen(function* () {
  const router = yield* Router
  const { pages } = yield* Inspector
  yield* router.serve(WatchQuestions, (_, emit) => pages.join(emit))
  yield* router.serve(AnswerQuestion, answer =>
    Effect.as(
      Effect.sync(() => pages.receive(answer)),
      null,
    ),
  )
})

export const features: readonly Feature[] = [
  derived(Inspector, [Settings, StateFiles, StateOwners, SandboxPolicy], layer),
  feature({ name: 'looking in pages', needs: [Router, Inspector], start: inPages }),
  inspectCard,
  ...firstRenders,
  pointing,
]
