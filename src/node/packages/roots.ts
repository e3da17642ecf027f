// A card's packages that are not built in, from the cache or the CDN, with one copy of what they share.
import * as Effect from 'effect/Effect'
import { builtInVersion } from '../../assets/builtIn.ts'
import { parsePackagePath } from '../../compiler/specifiers.ts'
import { Cdn } from './Cdn.ts'
import type { PackageError } from './errors.ts'
import type { Fetched } from './graph.ts'
import { withLeafletMarker } from './leaflet.ts'
import { mergeGraphs, type Root } from './merge.ts'
import { packageUrl } from './urls.ts'

export const PACKAGES_AT_ONCE = 4

/**
 * A further module of a built-in package, such as an addon of three, runs with the built-in ones, so it is fetched in their version if
 * that has it. What is cached already stays in use.
 */
export const fetchRoot = (cdn: string, specifier: string): Effect.Effect<Root, PackageError, Cdn> =>
  Effect.gen(function* () {
    const { get, cached } = yield* Cdn
    const { name, version, subpath } = parsePackagePath(specifier)!
    const url = packageUrl(cdn, specifier)!
    const own = version === undefined && subpath !== '' ? builtInVersion(name) : undefined
    if (own === undefined) return { graph: yield* get(cdn, url), asked: version }
    const matching = get(cdn, packageUrl(cdn, `${name}@${own}${subpath}`)!).pipe(
      Effect.catchIf(
        ({ code }) => code === 'PACKAGE_NOT_FOUND',
        () => get(cdn, url),
      ),
    )
    return { graph: (yield* cached(url)) ?? (yield* matching), asked: version }
  })

/** One graph for each root. `imported` names the built-in packages that the card imports. */
export const shareCopies = (
  cdn: string,
  roots: readonly Root[],
  imported: ReadonlySet<string>,
): Effect.Effect<Fetched[], never, Cdn> =>
  Effect.gen(function* () {
    const { get } = yield* Cdn
    const tried = new Set<string>()
    const supplied = new Map<string, Fetched>()

    // If this fails, as it does offline, the module at hand stands in, and runs with the rest of the chosen version.
    function supply(specifier: string): Effect.Effect<Fetched | undefined> {
      tried.add(specifier)
      const url = packageUrl(cdn, specifier)
      return url === undefined ? Effect.succeed(undefined) : Effect.orElseSucceed(get(cdn, url), () => undefined)
    }

    for (;;) {
      const { graphs, lacking } = mergeGraphs(cdn, roots, supplied, imported)
      const untried = lacking.filter(specifier => !tried.has(specifier))
      if (untried.length === 0)
        return graphs.map(graph => ({ ...graph, units: graph.units.map(unit => withLeafletMarker(cdn, unit)) }))
      const found = yield* Effect.forEach(untried, supply, { concurrency: PACKAGES_AT_ONCE })
      for (const [index, graph] of found.entries()) if (graph) supplied.set(untried[index]!, graph)
    }
  })
