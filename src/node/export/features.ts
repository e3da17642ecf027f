// Answers the Export HTML button.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { ExportHtml } from '../../contract/calls/export.ts'
import * as Graph from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Capabilities } from '../capabilities/Capabilities.ts'
import { Checker } from '../Checker.ts'
import * as Cdn from '../packages/Cdn.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'

/** It brings the compiler, which the host should not load at every start. */
const exporter = Effect.promise(() => import('./html.ts'))

const exporting = Graph.feature({
  name: 'Export HTML',
  needs: [Router, Settings, Stores, Checker, Capabilities],
  start: Effect.gen(function* () {
    const router = yield* Router
    const settings = yield* Settings
    const checker = yield* Checker
    const { all, added } = yield* Capabilities
    const cdn = yield* Layer.build(Cdn.layer)
    yield* router.serve(ExportHtml, ({ source, stored }) =>
      Effect.flatMap(Effect.zip(exporter, added), ([{ exportHtml }, modules]) =>
        exportHtml(source, stored, settings.get().cdn, { capabilities: all.get(), added: modules }),
      ).pipe(Effect.provide(cdn), Effect.provideService(Checker, checker)),
    )
  }),
})

export const features: readonly Graph.Feature[] = [exporting]
