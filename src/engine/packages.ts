// Gets packages from the node half, and gives each frame only what it lacks.
import type { Call } from '../contract/call.ts'
import { LinkPackages, ReadUnits, type Linked } from '../contract/calls/packages.ts'
import type { Link, PackageBundle, Unit } from '../contract/packages.ts'
import type { PackageRequest } from '../contract/source.ts'

export interface FramePackages {
  /**
   * Takes all of a card's imports. Undefined when the frame lacks nothing. The frame must install every bundle returned, in order.
   * After a rejection, which is a `CallError` or the signal's reason, nothing counts as delivered and nothing is remembered of the
   * failure.
   */
  load(requests: readonly PackageRequest[], signal: AbortSignal): Promise<PackageBundle | undefined>
}

export interface Packages {
  /** `onOutdated`: a new import needs another version of a package than the frame was given, so only a new frame has one copy. */
  forFrame(onOutdated?: () => void): FramePackages
}

const keyOf = ({ specifier, names }: PackageRequest): string => JSON.stringify([specifier, names])

export function createPackages(call: Call): Packages {
  /** Built-in only, so both are bounded by what cards ask of dist/. The node half keeps what it fetched. */
  const links = new Map<string, Linked>()
  const units = new Map<string, Promise<Unit>>()

  async function link(requests: readonly PackageRequest[], signal: AbortSignal): Promise<readonly Linked[]> {
    if (requests.every(request => links.has(keyOf(request)))) return requests.map(request => links.get(keyOf(request))!)
    const answers = await call(LinkPackages, { requests }, { signal })
    for (const [index, linked] of answers.entries()) if (linked.fetched.length === 0) links.set(keyOf(requests[index]!), linked)
    return answers
  }

  /** Other frames may wait for the same units, so no one frame's signal stops it. */
  function read(ids: readonly string[]): Promise<Unit[]> {
    const unread = ids.filter(id => !units.has(id))
    if (unread.length > 0) {
      const reading = call(ReadUnits, { ids: unread })
      reading.catch(() => unread.forEach(id => units.delete(id)))
      for (const [index, id] of unread.entries())
        units.set(
          id,
          reading.then(found => found[index]!),
        )
    }
    return Promise.all(ids.map(id => units.get(id)!))
  }

  function forFrame(onOutdated?: () => void): FramePackages {
    /** Each unit's text, by id. */
    const delivered = new Map<string, string>()
    /** Each specifier's unit, in the order in which they were linked. */
    const entries = new Map<string, string>()
    /** By specifier. It is `all` at once for anything but a collection. */
    const names = new Map<string, ReadonlySet<string> | 'all'>()

    function isLacking(request: PackageRequest): boolean {
      const held = names.get(request.specifier)
      if (held === 'all') return false
      return held === undefined || request.names === 'all' || request.names.some(name => !held.has(name))
    }

    function remember(request: PackageRequest, { unit, parts }: Link): void {
      entries.set(request.specifier, unit)
      const held = names.get(request.specifier) ?? []
      if (!parts || request.names === 'all' || held === 'all') names.set(request.specifier, 'all')
      else names.set(request.specifier, new Set([...held, ...request.names]))
    }

    /** A new package is linked along with the card's others. Those come first, so that they keep their units where they can. */
    function withOthers(requests: readonly PackageRequest[]): PackageRequest[] {
      const held = [...entries.keys()].flatMap(specifier => requests.filter(request => request.specifier === specifier))
      return [...held, ...requests.filter(({ specifier }) => !entries.has(specifier))]
    }

    function differs({ specifier }: PackageRequest, { link: { unit }, fetched }: Linked): boolean {
      return (entries.get(specifier) ?? unit) !== unit || fetched.some(({ id, text }) => (delivered.get(id) ?? text) !== text)
    }

    return {
      async load(requests, signal) {
        const lacking = requests.filter(isLacking)
        if (lacking.length === 0) return undefined
        const asked = lacking.every(({ specifier }) => entries.has(specifier)) ? lacking : withOthers(requests)
        const answers = await link(asked, signal)
        if (asked.some((request, index) => differs(request, answers[index]!))) onOutdated?.()
        const builtIn = await read([...new Set(answers.flatMap(answer => answer.builtIn))].filter(id => !delivered.has(id)))
        signal.throwIfAborted()

        const bundle = { links: {} as Record<string, Link>, units: [] as Unit[] }
        for (const [index, request] of asked.entries()) {
          const { link, imported = [] } = answers[index]!
          for (const [specifier, each] of [...imported, [request.specifier, link] as const]) {
            const earlier = bundle.links[specifier]?.parts
            bundle.links[specifier] = each.parts ? { ...each, parts: { ...earlier, ...each.parts } } : each
          }
          remember(request, link)
        }
        for (const unit of [...builtIn, ...answers.flatMap(answer => answer.fetched)]) {
          if (!delivered.has(unit.id)) bundle.units.push(unit)
          delivered.set(unit.id, unit.text)
        }
        return bundle
      },
    }
  }

  return { forFrame }
}
