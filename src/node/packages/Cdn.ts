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
import { fetchNotice } from './licences.ts'
import { rawUrl } from './urls.ts'

export class Cdn extends Context.Tag('dsh-live-ui/Cdn')<
  Cdn,
  {
    /** `url` is a package's entry on `cdn`. Concurrent askers share the work, and a failure is not remembered. */
    readonly get: (cdn: string, url: string) => Effect.Effect<Fetched, PackageError>
    readonly cached: (url: string) => Effect.Effect<Fetched | null>
    /** The licence notice of `<name>@<version>`, which is kept as packages are. */
    readonly notice: (cdn: string, id: string) => Effect.Effect<string, PackageError>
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

const NOTICES: Format<string | null> = { name: 'licences', version: 1, schema: Schema.NullOr(Schema.String), empty: null }

const tooSlow = (): PackageError => problem('PACKAGE_UNREACHABLE', `it timed out, taking more than ${LIMITS.packageMs / 1000} s`)

const make: Effect.Effect<Context.Tag.Service<Cdn>, never, Stores | HttpClient | Scope.Scope> = Effect.gen(function* () {
  const stores = yield* Stores
  const download = yield* makeDownload

  // The cache only saves work: a disk that fails costs no package.
  const read = <A>(format: Format<A | null>, key: string): Effect.Effect<A | null> => {
    const file = stores.file(format, key)
    // Pruning goes by this time, and should spare what is in use.
    const touch = Effect.ignore(Effect.tryPromise(() => utimes(file.path, new Date(), new Date())))
    return Effect.zipLeft(Effect.match(file.read, { onFailure: () => null, onSuccess: ({ value }) => value }), touch)
  }

  const readOrFetch = <A>(
    format: Format<A | null>,
    key: string,
    mostBytes: number,
    fetch: Effect.Effect<A, PackageError>,
  ): Effect.Effect<A, PackageError> =>
    Effect.gen(function* () {
      const cached = yield* read(format, key)
      if (cached !== null) return cached
      const fetched = yield* Effect.timeoutFail(fetch, { duration: LIMITS.packageMs, onTimeout: tooSlow })
      yield* stores
        .file(format, key)
        .update(() => Effect.succeed(fetched))
        .pipe(
          Effect.zipRight(stores.prune(format, mostBytes)),
          Effect.catchAll(error => Effect.logWarning(`dsh-live-ui could not keep ${key} for offline use. ${error.message}`)),
        )
      return fetched
    })

  const loads = yield* RcMap.make({
    lookup: ({ cdn, url }: { readonly cdn: string; readonly url: string }) =>
      readOrFetch(CACHE, url, LIMITS.packageCacheBytes, fetchGraph(cdn, url, download)),
  })
  return {
    get: (cdn, url) => Effect.scoped(RcMap.get(loads, Data.struct({ cdn, url }))),
    cached: url => read(CACHE, url),
    notice: (cdn, id) => readOrFetch(NOTICES, rawUrl(cdn, id), LIMITS.licenceCacheBytes, fetchNotice(cdn, id, download)),
  }
})

/** On Node's own fetch, which follows the host's proxy settings. */
export const httpClient: Layer.Layer<HttpClient> = Layer.provide(
  FetchHttpClient.layer,
  Layer.succeed(FetchHttpClient.RequestInit, { redirect: 'manual' }),
)

export const layer: Layer.Layer<Cdn, never, Stores> = Layer.provide(Layer.scoped(Cdn, make), httpClient)
