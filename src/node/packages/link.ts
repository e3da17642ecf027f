// A card's imports to their units: React's own, a built-in library's, another plugin's, or the CDN's.
import * as Effect from 'effect/Effect'
import type { Linked } from '../../contract/calls/packages.ts'
import { CallError } from '../../contract/errors.ts'
import type { Unit } from '../../contract/packages.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import type { PackageRequest } from '../../contract/source.ts'
import { findBuiltIn, isProjectPath, parsePackagePath } from '../../compiler/specifiers.ts'
import { builtInUnit, linkBuiltIn, withNeeds } from '../../assets/builtIn.ts'
import { type AddedModule, type AddedModules, NO_ADDED_MODULES } from './added.ts'
import type { Cdn } from './Cdn.ts'
import { problem, type PackageError } from './errors.ts'
import type { Fetched } from './graph.ts'
import type { Root } from './merge.ts'
import { fetchRoot, PACKAGES_AT_ONCE, shareCopies } from './roots.ts'
import { reactModule, withoutCdn } from './urls.ts'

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
    // A library that was CommonJS has its `default` already, and lacks only the mark that says so.
    text: `const own=require(${JSON.stringify(roots[index])});module.exports=own.__esModule?own:{...own,__esModule:true}`,
  }))
  return { link: { unit: entry }, builtIn: withNeeds(roots), fetched: [...units, ...aliases] }
}

function find(cdn: string, { specifier: written, names }: PackageRequest): Effect.Effect<Linked | Root, PackageError, Cdn> {
  const specifier = withoutCdn(cdn, written)
  const react = reactModule(specifier)
  if (react !== undefined) return Effect.succeed({ link: { unit: react }, builtIn: [], fetched: [] })
  const builtIn = linkBuiltIn({ specifier, names })
  if (builtIn) return Effect.succeed(builtIn)
  if (!parsePackagePath(specifier)) return problem('PACKAGE_NOT_FOUND', whyNotPackage(specifier))
  if (cdn === 'off') return problem('PACKAGE_CDN_OFF', 'it is not built in, and the "cdn" setting is off')
  return fetchRoot(cdn, specifier)
}

const findOrExplain = (cdn: string, request: PackageRequest): Effect.Effect<Linked | Root, CallError, Cdn> =>
  Effect.mapError(find(cdn, request), ({ code, reason }) => {
    const message = `Could not load "${request.specifier.slice(0, LONGEST_NAME)}": ${reason}.`
    return new CallError({ code, message, denied: code === 'PACKAGE_CDN_OFF' })
  })

/** The packages that a built-in import stands for: `framer-motion` is that one, and `motion` too. */
function builtInPackages(specifier: string): string[] {
  const module = findBuiltIn(specifier)?.module
  return module === undefined ? [] : [specifier, module].flatMap(each => parsePackagePath(each)?.name ?? [])
}

const linkOutside = (cdn: string, requests: readonly PackageRequest[]): Effect.Effect<Linked[], CallError, Cdn> =>
  Effect.gen(function* () {
    const found = yield* Effect.forEach(requests, request => findOrExplain(cdn, request), { concurrency: PACKAGES_AT_ONCE })
    const roots = found.filter(each => 'graph' in each)
    const imported = new Set(requests.flatMap(({ specifier }) => builtInPackages(withoutCdn(cdn, specifier))))
    const graphs = yield* shareCopies(cdn, roots, imported)
    return found.map(each => ('graph' in each ? linkFetched(graphs[roots.indexOf(each)]!) : each))
  })

const addedUnit = (specifier: string, { script }: AddedModule): Unit => ({
  id: `plugin:${specifier}`,
  kind: 'script',
  text: script,
})

/** What a request needs: other plugins' modules, to any depth, and all else that those import. Or else only itself. */
function expand(root: PackageRequest, added: AddedModules): { own: string[]; outside: PackageRequest[] } {
  if (!added.has(root.specifier)) return { own: [], outside: [root] }
  const own = new Set([root.specifier])
  const outside: PackageRequest[] = []
  for (const specifier of own)
    for (const request of added.get(specifier)!.imports) {
      if (added.has(request.specifier)) own.add(request.specifier)
      else outside.push(request)
    }
  return { own: [...own], outside }
}

function linkAdded(own: readonly string[], outside: readonly (readonly [string, Linked])[], added: AddedModules): Linked {
  const units = own.map(specifier => addedUnit(specifier, added.get(specifier)!))
  const links = own.map((specifier, at) => [specifier, { unit: units[at]!.id, writes: added.get(specifier)!.writes }] as const)
  return {
    link: links[0]![1],
    imported: [...links, ...outside.map(([specifier, { link }]) => [specifier, link] as const)],
    builtIn: [...new Set(outside.flatMap(([, { builtIn }]) => builtIn))],
    fetched: [...units, ...outside.flatMap(([, { fetched }]) => fetched)],
  }
}

/**
 * Answers each request, in order. They must be all of one card's, since packages that are linked together share their dependencies.
 * `cdn` is the setting's value. A failure names the package and the cause.
 */
export const linkPackages = (
  cdn: string,
  requests: readonly PackageRequest[],
  added: AddedModules = NO_ADDED_MODULES,
): Effect.Effect<Linked[], CallError, Cdn> =>
  Effect.gen(function* () {
    const needs = requests.map(request => expand(request, added))
    const all = needs.flatMap(({ outside }) => outside)
    const linked = yield* linkOutside(cdn, all)
    return needs.map(({ own, outside }) => {
      const answers = outside.map(request => [request.specifier, linked[all.indexOf(request)]!] as const)
      return own.length === 0 ? answers[0]![1] : linkAdded(own, answers, added)
    })
  })
