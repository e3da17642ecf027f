// Joins the graphs of a card's packages into one, with one copy of each package that they share.
//
// Each graph was fetched and cached by itself, so two of them may hold the same package under different URLs, and in different
// versions. Here each import of a package is pointed at one build of one version, and what nothing imports any more is dropped.
import type { Unit } from '../../contract/packages.ts'
import { type Address, addressOf } from './addresses.ts'
import type { Fetched } from './graph.ts'
import { importsOf, withImports } from './unitText.ts'
import { builtInFor, chooseVersions, type Demand } from './versions.ts'

/** A package that the card imports, with the version that the import names. */
export interface Root {
  readonly graph: Fetched
  readonly asked: string | undefined
}

export interface Merged {
  /** One for each root, in order. Where they overlap, their units are equal. */
  readonly graphs: readonly Fetched[]
  /** Modules that are at hand only in another version than the chosen one, as specifiers. That other version stands in. */
  readonly lacking: readonly string[]
}

/** An import of a build. */
interface BuildImport extends Demand {
  readonly name: string
  readonly subpath: string
  /** The importer is another module of the same version of the package. */
  readonly isInternal: boolean
}

/** `id` is a unit that is not a build, such as a stylesheet, or is something that the frame resolves, such as React. */
type Import = BuildImport | { readonly builtIn: string } | { readonly id: string }

interface Module {
  readonly unit: Unit
  readonly imports: readonly Import[]
}

const keyOf = ({ name, subpath }: Pick<Address, 'name' | 'subpath'>, version: string): string => `${name}@${version}${subpath}`

/**
 * `supplied` has the graphs that were fetched for an earlier result's `lacking`. `imported` names the built-in packages that the card
 * imports.
 */
export function mergeGraphs(
  cdn: string,
  roots: readonly Root[],
  supplied: ReadonlyMap<string, Fetched>,
  imported: ReadonlySet<string>,
): Merged {
  /** Builds by `keyOf`, and other units by id. The first of each stays, so a further root changes as little as it can. */
  const modules = new Map<string, Module>()
  const demands = new Map<string, BuildImport[]>()

  function demand(each: Import): Import {
    if ('name' in each && !each.isInternal) demands.set(each.name, [...(demands.get(each.name) ?? []), each])
    return each
  }

  /** Adds a graph's modules, and gives the import of its entry. */
  function add({ entry, units, builtIn }: Fetched): Import {
    const byId = new Map(units.map(unit => [unit.id, unit]))

    /** The build that a unit is, or that it re-exports if it is an entry. */
    function buildOf(unit: Unit): Address | undefined {
      const address = unit.kind === 'script' ? addressOf(cdn, unit.id) : undefined
      if (!address || address.isBuild) return address
      const last = importsOf(unit).at(-1)
      const target = last !== undefined && byId.has(last) ? addressOf(cdn, last) : undefined
      return target?.isBuild && target.name === address.name ? target : undefined
    }

    function importOf(id: string, importer?: Address): Import {
      const unit = byId.get(id)
      if (!unit) return builtIn.includes(id) ? { builtIn: id } : { id }
      const build = buildOf(unit)
      if (!build) return { id }
      const { name, subpath } = build
      const version = build.version!
      const asked = addressOf(cdn, id)!.version
      const shared = id === entry && !importer ? undefined : builtInFor({ ...build, version: asked }, imported.has(name))
      if (shared !== undefined) return { builtIn: shared }
      const isInternal = importer?.name === name && importer.version === version
      return { name, subpath, version, asked, isExplicit: false, isInternal }
    }

    for (const unit of units) {
      const build = buildOf(unit)
      if (build && !addressOf(cdn, unit.id)!.isBuild) continue
      const key = build ? keyOf(build, build.version!) : unit.id
      const imports = importsOf(unit).map(id => demand(importOf(id, build)))
      if (!modules.has(key)) modules.set(key, { unit, imports })
    }
    return importOf(entry)
  }

  const entries = roots.map(({ graph, asked }) => {
    const entry = add(graph)
    return demand('name' in entry ? { ...entry, asked, isExplicit: asked !== undefined } : entry)
  })
  // The CDN may name the build differently from the subpath that was asked for.
  for (const [key, graph] of supplied) {
    const entry = add(graph)
    if ('name' in entry) modules.set(key, modules.get(keyOf(entry, entry.version))!)
  }

  const isAtHand = (each: BuildImport, version: string): boolean => modules.has(keyOf(each, version))
  const chosen = new Map([...demands.values()].flatMap(all => [...chooseVersions(all, isAtHand)]))
  /** For each version of a package that was at hand: the one in its place, which is itself if anything still gets it. */
  const successors = new Map([
    ...Array.from(chosen, ([{ name, version }, successor]) => [`${name}@${version}`, successor] as const),
    ...Array.from(chosen, ([{ name }, version]) => [`${name}@${version}`, version] as const),
  ])
  const lacking = new Set<string>()

  function moduleOf(each: BuildImport): Module {
    const key = keyOf(each, chosen.get(each) ?? successors.get(`${each.name}@${each.version}`) ?? each.version)
    if (!modules.has(key) && !each.isInternal) lacking.add(key)
    return modules.get(key) ?? modules.get(keyOf(each, each.version))!
  }

  function graphOf(entry: Import): Fetched {
    const reached = new Set<Module>()
    const builtIn = new Set<string>()
    function follow(each: Import): string {
      if ('builtIn' in each) {
        builtIn.add(each.builtIn)
        return each.builtIn
      }
      const module = 'id' in each ? modules.get(each.id) : moduleOf(each)
      if (module) reached.add(module)
      return 'id' in each ? each.id : module!.unit.id
    }
    const id = follow(entry)
    const units: Unit[] = []
    for (const { unit, imports } of reached) units.push(withImports(unit, imports.map(follow)))
    return { entry: id, units, builtIn: [...builtIn] }
  }

  return { graphs: entries.map(graphOf), lacking: [...lacking] }
}
