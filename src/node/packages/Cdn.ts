// Packages that are not built in: from the disk cache, or else from the CDN and then kept.
import { utimes } from 'node:fs/promises'
import * as FetchHttpClient from '@effect/platform/FetchHttpClient'
import type { HttpClient } from '@effect/platform/HttpClient'
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as RcMap from 'effect/RcMap'
import * as Schema from 'effect/Schema'
import type * as Scope from 'effect/Scope'
import { UnitSchema } from '../../contract/calls/packages.ts'
import { LIMITS } from '../../contract/limits.ts'
import { Stores, type Format } from '../stores/Stores.ts'
import { makeDownload } from './download.ts'
import { problem, type PackageError } from './errors.ts'
import { fetchGraph, type Fetched } from './graph.ts'

export class Cdn extends Context.Tag('dsh-live-ui/Cdn')<
  Cdn,
  {
    /** `url` is a package's entry on `cdn`. Concurrent askers share the work, and a failure is not remembered. */
    readonly get: (cdn: string, url: string) => Effect.Effect<Fetched, PackageError>
  }
>() {}

/** One file holds one package's whole graph, so a package is either all there or not there. */
const CACHE: Format<Fetched | null> = {
  name: 'packages',
  version: 1,
  schema: Schema.NullOr(
    Schema.Struct({ entry: Schema.String, units: Schema.Array(UnitSchema), builtIn: Schema.Array(Schema.String) }),
  ),
  empty: null,
}

const tooSlow = (): PackageError => problem('PACKAGE_UNREACHABLE', `it timed out, taking more than ${LIMITS.packageMs / 1000} s`)

const make: Effect.Effect<Context.Tag.Service<Cdn>, never, Stores | HttpClient | Scope.Scope> = Effect.gen(function* () {
  const stores = yield* Stores
  const download = yield* makeDownload

  // The cache only saves work: a disk that fails costs no package.
  const load = ({ cdn, url }: { readonly cdn: string; readonly url: string }): Effect.Effect<Fetched, PackageError> =>
    Effect.gen(function* () {
      const file = stores.file(CACHE, url)
      const cached = yield* Effect.match(file.read, { onFailure: () => null, onSuccess: ({ value }) => value })
      if (cached) {
        // Pruning goes by this time, and should spare what is in use.
        yield* Effect.ignore(Effect.tryPromise(() => utimes(file.path, new Date(), new Date())))
        return cached
      }
      const fetched = yield* Effect.timeoutFail(fetchGraph(cdn, url, download), {
        duration: LIMITS.packageMs,
        onTimeout: tooSlow,
      })
      yield* file
        .update(() => Effect.succeed(fetched))
        .pipe(
          Effect.zipRight(stores.prune(CACHE, LIMITS.packageCacheBytes)),
          Effect.catchAll(error => Effect.logWarning(`dsh-live-ui could not keep ${url} for offline use. ${error.message}`)),
        )
      return fetched
    })

  const loads = yield* RcMap.make({ lookup: load })
  return { get: (cdn, url) => Effect.scoped(RcMap.get(loads, Data.struct({ cdn, url }))) }
})

/** On Node's own fetch, which follows the host's proxy settings. */
const client = Layer.provide(FetchHttpClient.layer, Layer.succeed(FetchHttpClient.RequestInit, { redirect: 'manual' }))

export const layer: Layer.Layer<Cdn, never, Stores> = Layer.provide(Layer.scoped(Cdn, make), client)
