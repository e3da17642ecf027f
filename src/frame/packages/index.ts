// The packages that this frame has been given. Each unit is evaluated once, when it is first required.
import type { Collect, Link, PackageBundle, Unit } from '../../contract/packages.ts'

export interface Registry {
  install(bundle: PackageBundle): void
  /** The same object every time, marked `__esModule` and with a default export. Throws if it is not installed. */
  require(specifier: string): unknown
  /** Whether that import is, or holds, a capability's call that has effects. `name` may be `default` or `*`. */
  hasEffects(specifier: string, name: string): boolean
}

type Exports = Record<string, unknown>

/** Models default-import libraries that have no default export, and mean the whole of it. */
function withDefault(exports: Exports, member?: string): Exports {
  const view: Exports = new Proxy(exports, {
    has: (target, name) => name === 'default' || name in target,
    get(target, name: string) {
      if (name === '__esModule') return true
      if (name !== 'default') return target[name]
      if (member !== undefined) return target[member]
      return 'default' in target ? target.default : view
    },
  })
  return view
}

/** `shared` holds React's modules, which packages get in place of copies of their own. */
export function createRegistry(shared: Record<string, unknown>): Registry {
  const units = new Map<string, Unit>()
  const links = new Map<string, Link>()
  const modules = new Map<string, { exports: unknown }>()
  const views = new Map<string, Exports>()
  /** By the id of each collection's own unit. */
  const parts = new Map<string, Exports>()
  const collections = new Map<string, object>()

  function evaluate(unit: Unit, module: { exports: unknown }): void {
    if (unit.kind === 'json') module.exports = JSON.parse(unit.text)
    else if (unit.kind === 'style')
      document.head.append(Object.assign(document.createElement('style'), { textContent: unit.text }))
    else new Function('module', 'exports', 'require', unit.text)(module, module.exports, requireUnit)
  }

  function requireUnit(id: string): unknown {
    if (Object.hasOwn(shared, id)) return shared[id]
    const known = modules.get(id)
    if (known) return known.exports
    const unit = units.get(id)
    // Another plugin's module names what it imports as a card does, and not by unit.
    if (!unit && links.has(id)) return requireLinked(id)
    if (!unit) throw new Error(`A package asked for "${id}", which was not loaded with it.`)
    // Known before it runs, for the sake of cycles.
    const module = { exports: {} }
    modules.set(id, module)
    try {
      evaluate(unit, module)
    } catch (error) {
      modules.delete(id)
      throw error
    }
    return module.exports
  }

  function exportsOf(link: Link): Exports {
    const own = requireUnit(link.unit) as Exports
    const members = parts.get(link.unit)
    if (!members) return own
    if (!collections.has(link.unit)) collections.set(link.unit, (own.collect as Collect)(members))
    return collections.get(link.unit) as Exports
  }

  function addParts(collection: string, ids: Readonly<Record<string, string>>): void {
    const members = parts.get(collection) ?? (Object.create(null) as Exports)
    parts.set(collection, members)
    for (const [name, id] of Object.entries(ids)) {
      Object.defineProperty(members, name, { get: () => requireUnit(id), enumerable: true, configurable: true })
    }
  }

  function load(specifier: string): Exports {
    const link = links.get(specifier)
    if (!link) throw new Error(`The package "${specifier}" is not loaded.`)
    try {
      return withDefault(exportsOf(link), link.member)
    } catch (cause) {
      throw new Error(`The package "${specifier}" failed as it started: ${String(cause)}`, { cause })
    }
  }

  function requireLinked(specifier: string): unknown {
    if (!views.has(specifier)) views.set(specifier, load(specifier))
    return views.get(specifier)
  }

  return {
    install(bundle) {
      for (const unit of bundle.units) units.set(unit.id, unit)
      for (const [specifier, link] of Object.entries(bundle.links)) {
        links.set(specifier, link)
        if (link.parts) addParts(link.unit, link.parts)
      }
    },
    hasEffects: (specifier, name) => links.get(specifier)?.writes?.some(write => [write, 'default', '*'].includes(name)) ?? false,
    require: specifier => (Object.hasOwn(shared, specifier) ? shared[specifier] : requireLinked(specifier)),
  }
}
