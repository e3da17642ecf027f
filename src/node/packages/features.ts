// Answers the page's calls for packages.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { LinkPackages, ReadUnits } from '../../contract/calls/packages.ts'
import { failed, type Failure } from '../../contract/errors.ts'
import type { Unit } from '../../contract/packages.ts'
import { feature as define, type Feature } from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Capabilities } from '../capabilities/Capabilities.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'
import { readUnit } from '../../assets/builtIn.ts'
import * as Cdn from './Cdn.ts'
import { linkPackages } from './link.ts'

function read(id: string): Effect.Effect<Unit, Failure> {
  const unit = readUnit(id)
  return unit ? Effect.succeed(unit) : failed('PACKAGE_STALE', 'The built-in libraries have changed. Reload the page.')
}

const serving = define({
  name: 'Packages',
  needs: [Router, Settings, Stores, Capabilities],
  start: Effect.gen(function* () {
    const router = yield* Router
    const settings = yield* Settings
    const capabilities = yield* Capabilities
    const cdn = yield* Layer.build(Cdn.layer)
    yield* router.serve(LinkPackages, ({ requests }) =>
      Effect.flatMap(capabilities.added, added => linkPackages(settings.get().cdn, requests, added)).pipe(Effect.provide(cdn)),
    )
    yield* router.serve(ReadUnits, ({ ids }) => Effect.forEach(ids, read))
  }),
})

export const features: readonly Feature[] = [serving]
