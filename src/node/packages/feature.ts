// Answers the page's calls for packages.
import * as Effect from 'effect/Effect'
import { LinkPackages, ReadUnits, type Linked } from '../../contract/calls/packages.ts'
import { failed, type Failure } from '../../contract/errors.ts'
import type { Unit } from '../../contract/packages.ts'
import type { PackageRequest } from '../../contract/source.ts'
import { feature as define, type Feature } from '../../services/Graph.ts'
import { Router } from '../transport/Router.ts'
import { linkBuiltIn, readUnit } from './builtIn.ts'

function read(id: string): Effect.Effect<Unit, Failure> {
  const unit = readUnit(id)
  return unit
    ? Effect.succeed(unit)
    : Effect.fail(failed('PACKAGE_STALE', 'The built-in libraries have changed. Reload the page.'))
}

function link(request: PackageRequest): Effect.Effect<Linked, Failure> {
  const linked = linkBuiltIn(request)
  return linked ? Effect.succeed(linked) : Effect.fail(failed('PACKAGE_NOT_FOUND', `"${request.specifier}" is not built in.`))
}

export const feature: Feature = define({
  name: 'Packages',
  needs: [Router],
  start: Effect.gen(function* () {
    const router = yield* Router
    yield* router.serve(LinkPackages, ({ requests }) => Effect.forEach(requests, link))
    yield* router.serve(ReadUnits, ({ ids }) => Effect.forEach(ids, read))
  }),
})
