// One import of a card to its units: React's own, a built-in library's, another plugin's, or the CDN's.
import * as Effect from 'effect/Effect'
import type { Linked } from '../../contract/calls/packages.ts'
import { CallError } from '../../contract/errors.ts'
import type { Unit } from '../../contract/packages.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import type { PackageRequest } from '../../contract/source.ts'
import { isProjectPath, parsePackagePath } from '../../compiler/specifiers.ts'
import { builtInUnit, linkBuiltIn, withNeeds } from '../../assets/builtIn.ts'
import { type AddedModule, type AddedModules, NO_ADDED_MODULES } from './added.ts'
import { Cdn } from './Cdn.ts'
import { problem, type PackageError } from './errors.ts'
import type { Fetched } from './graph.ts'
import { packageUrl, reactModule, withoutCdn } from './urls.ts'

const LONGEST_NAME = 200

function whyNotPackage(specifier: string): string {
  if (specifier.startsWith(CAPABILITY_PREFIX)) return 'there is no such capability, or the plugin that adds it is not running'
  if (isProjectPath(specifier)) return 'it is not in the component kit, and a card has no project to import from'
  if (specifier.startsWith('node:')) return "a card runs in a browser, which does not have Node's modules"
  return /^https?:/.test(specifier) ? 'that URL is not a package on the CDN. Import it by name' : "that is not a package's name"
}

/** Built-in units are named here and not in the cache, because their ids change with each release. */
function linkFetched({ entry, units, builtIn }: Fetched): Linked {
  const roots = builtIn.map(specifier => builtInUnit(specifier) ?? specifier)
  const aliases = builtIn.map((id, index): Unit => ({
    id,
    kind: 'script',
    text: `module.exports=require(${JSON.stringify(roots[index])})`,
  }))
  return { link: { unit: entry }, builtIn: withNeeds(roots), fetched: [...units, ...aliases] }
}

function link(cdn: string, { specifier: written, names }: PackageRequest): Effect.Effect<Linked, PackageError, Cdn> {
  const specifier = withoutCdn(cdn, written)
  const react = reactModule(specifier)
  if (react !== undefined) return Effect.succeed({ link: { unit: react }, builtIn: [], fetched: [] })
  const builtIn = linkBuiltIn({ specifier, names })
  if (builtIn) return Effect.succeed(builtIn)
  if (!parsePackagePath(specifier)) return problem('PACKAGE_NOT_FOUND', whyNotPackage(specifier))
  if (cdn === 'off') return problem('PACKAGE_CDN_OFF', 'it is not built in, and the "cdn" setting is off')
  return Effect.map(
    Effect.flatMap(Cdn, service => service.get(cdn, packageUrl(cdn, specifier)!)),
    linkFetched,
  )
}

const linkOutside = (cdn: string, request: PackageRequest): Effect.Effect<Linked, CallError, Cdn> =>
  Effect.mapError(link(cdn, request), ({ code, reason }) => {
    const message = `Could not load "${request.specifier.slice(0, LONGEST_NAME)}": ${reason}.`
    return new CallError({ code, message, denied: code === 'PACKAGE_CDN_OFF' })
  })

const addedUnit = (specifier: string, { script }: AddedModule): Unit => ({
  id: `plugin:${specifier}`,
  kind: 'script',
  text: script,
})

/** Another plugin's module, with all that it imports, to any depth. */
const linkAdded = (cdn: string, root: string, added: AddedModules): Effect.Effect<Linked, CallError, Cdn> =>
  Effect.gen(function* () {
    const own = new Set([root])
    const outside: PackageRequest[] = []
    for (const specifier of own)
      for (const request of added.get(specifier)!.imports) {
        if (added.has(request.specifier)) own.add(request.specifier)
        else outside.push(request)
      }
    const units = Array.from(own, specifier => addedUnit(specifier, added.get(specifier)!))
    const links = Array.from(
      own,
      (specifier, at) => [specifier, { unit: units[at]!.id, writes: added.get(specifier)!.writes }] as const,
    )
    const linked = yield* Effect.forEach(outside, request => linkOutside(cdn, request))
    return {
      link: links[0]![1],
      imported: [...links, ...outside.map(({ specifier }, index) => [specifier, linked[index]!.link] as const)],
      builtIn: [...new Set(linked.flatMap(each => each.builtIn))],
      fetched: [...units, ...linked.flatMap(each => each.fetched)],
    }
  })

/** `cdn` is the setting's value. A failure names the package and the cause. */
export const linkPackage = (
  cdn: string,
  request: PackageRequest,
  added: AddedModules = NO_ADDED_MODULES,
): Effect.Effect<Linked, CallError, Cdn> =>
  added.has(request.specifier) ? linkAdded(cdn, request.specifier, added) : linkOutside(cdn, request)
