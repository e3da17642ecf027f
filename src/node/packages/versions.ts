// Which version of a package each of its importers gets, so that a card has as few copies as their ranges allow.
import major from 'semver/functions/major.js'
import minor from 'semver/functions/minor.js'
import rcompare from 'semver/functions/rcompare.js'
import satisfies from 'semver/functions/satisfies.js'
import valid from 'semver/functions/valid.js'
import intersects from 'semver/ranges/intersects.js'
import validRange from 'semver/ranges/valid.js'
import { builtInUnit, builtInVersion } from '../../assets/builtIn.ts'
import type { Address } from './addresses.ts'

/** One import of a package. */
export interface Demand {
  /** A range, an exact version, a tag or nothing, as the importer wrote it. */
  readonly asked: string | undefined
  /** The version that the CDN gave it, perhaps months ago. */
  readonly version: string
  /** The card itself names a version. */
  readonly isExplicit: boolean
}

/** Packages of one family pin each other exactly, and would never share a copy if that were taken at its word. */
const rangeOf = (asked = 'latest'): string | null => (asked === 'latest' ? '*' : valid(asked) ? `^${asked}` : validRange(asked))

function suits({ asked, version, isExplicit }: Demand, candidate: string): boolean {
  const range = isExplicit ? validRange(asked) : rangeOf(asked)
  return candidate === version || (range !== null && satisfies(candidate, range))
}

/** By semver's rule, neither of them breaks what the other offered. */
const areCompatible = (a: string, b: string): boolean => major(a) === major(b) && (major(a) > 0 || minor(a) === minor(b))

/**
 * Takes the demands for one package. The version that suits most of them serves all that it can, and those left over choose again.
 * Among equals, one whose modules are all at hand wins, since it needs no download, and then the newest.
 */
export function chooseVersions<D extends Demand>(
  demands: readonly D[],
  isAtHand: (demand: D, version: string) => boolean,
): Map<D, string> {
  const chosen = new Map<D, string>()
  for (let left = demands; left.length > 0; left = left.filter(demand => !chosen.has(demand))) {
    const ranked = Array.from(new Set(left.map(({ version }) => version)), version => {
      const suited = left.filter(demand => suits(demand, version))
      const served = left.filter(
        demand => suits(demand, version) || (!demand.isExplicit && areCompatible(demand.version, version)),
      )
      const explicit = suited.filter(({ isExplicit }) => isExplicit).length
      return {
        version,
        served,
        explicit,
        suited: suited.length,
        whole: Number(served.every(demand => isAtHand(demand, version))),
      }
    }).sort((a, b) => b.explicit - a.explicit || b.suited - a.suited || b.whole - a.whole || rcompare(a.version, b.version))
    for (const demand of ranked[0]!.served) chosen.set(demand, ranked[0]!.version)
  }
  return chosen
}

/**
 * The built-in module that stands in for one on the CDN, if its version is in range. When the card imports that library itself, a
 * second copy does more harm than a near version, so the same major version is enough.
 */
export function builtInFor({ name, version, subpath }: Address, isImportedByCard = false): string | undefined {
  const own = builtInVersion(name)
  const range = rangeOf(version)
  if (own === undefined || range === null || builtInUnit(name + subpath) === undefined) return undefined
  return satisfies(own, range) || (isImportedByCard && intersects(range, `${major(own)}.x`)) ? name + subpath : undefined
}
