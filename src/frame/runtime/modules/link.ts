// Ties each name that a statement uses to what provides it. The result is a graph of all the statements of a card.
import { IMPLICIT_REACT_NAMES } from '../../../contract/implicit.ts'
import { DEFAULT_NAME, DYNAMIC_PREFIX, type Import, type Unit } from '../../../contract/program.ts'
import type { Position } from '../../../contract/source.ts'
import { CardError, positionIn } from '../errors.ts'
import type { Owner } from '../Owner.ts'
import type { LoadedModule } from './CodeCache.ts'

export type Binding =
  | { readonly kind: 'own'; readonly node: Node; readonly name: string }
  /** `member` reads a field of a JSON file. */
  | { readonly kind: 'member'; readonly node: Node; readonly name: string }
  | { readonly kind: 'namespace'; readonly members: ReadonlyMap<string, Binding> }
  | {
      readonly kind: 'package'
      readonly from: string
      readonly name: string
      readonly position?: Position
      readonly hasEffects?: boolean
    }
  /** A JSX tag that nothing declares, or not yet. */
  | { readonly kind: 'tag'; readonly node: Node; readonly name: string }

/** One run of one statement. */
export interface Evaluation {
  readonly serial: number
  /** Getters and setters for its variables. */
  cells: Record<string, unknown>
  /** The tokens of what it used. It can be reused for as long as they are the same. */
  inputs: string
  /** The serials of the evaluations whose data it may have changed. */
  mayHaveChanged: readonly number[]
  readonly owner: Owner
  /** The real value of each component or context that it declares, by name. The variable itself holds the proxy. */
  readonly definitions: Map<string, unknown>
}

/** One top-level statement of one version. */
export interface Node {
  /** `<path>#<id>` */
  readonly key: string
  /** Like `key`, but the same however the statement is formatted. */
  readonly reuseKey: string
  readonly path: string
  /** The family of a component that has this name in the statement's file. */
  readonly familyOf: (name: string) => string
  readonly unit: Unit
  readonly isOpen: boolean
  readonly inputs: Map<string, Binding>
  /** The names that it uses and that nothing provides. */
  readonly missing: Set<string>
  /** It cannot be evaluated until more has been written. */
  waits: boolean
  evaluation?: Evaluation
}

export interface Graph {
  /** In the order of evaluation. */
  readonly nodes: readonly Node[]
  readonly root: Binding | undefined
  /** The families of renamed components. Empty until `assignFamilies` has run. */
  readonly aliases: Map<string, string>
  /** There is no default export yet, so another root may take this one's place. */
  readonly rootIsGuess: boolean
  /** Packages that are imported only for what they do. */
  readonly sideEffects: readonly string[]
}

interface Scope {
  readonly module: LoadedModule
  readonly nodes: readonly Node[]
  readonly declared: Map<string, Node>
  readonly imported: Map<string, Import & { readonly position: Position }>
  readonly exports: Map<string, string>
  namespace?: Binding
}

const IMPLICIT = new Set(IMPLICIT_REACT_NAMES)

export const qualified = (path: string, name: string): string => `${path}#${name}`

/** The statements that a binding's value comes from. A proxy outlives its statement, so it has none unless `throughStable`. */
export function providers(binding: Binding, throughStable = false, seen = new Set<Binding>()): Node[] {
  if (binding.kind === 'own') return throughStable || !binding.node.unit.stable[binding.name] ? [binding.node] : []
  if (binding.kind === 'member') return [binding.node]
  if (binding.kind !== 'namespace' || seen.has(binding)) return []
  seen.add(binding)
  return [...binding.members.values()].flatMap(member => providers(member, throughStable, seen))
}

/** The given statements, and all those that they use. */
export function closure(starts: Iterable<Node>, throughStable = false): Set<Node> {
  const found = new Set(starts)
  for (const node of found)
    for (const binding of node.inputs.values()) for (const other of providers(binding, throughStable)) found.add(other)
  return found
}

function scopeOf(module: LoadedModule, aliases: Graph['aliases']): Scope {
  const { path, open } = module
  // In a rewrite, the open statement takes the place of the old one.
  const closed = module.units.filter(unit => !unit.declares.some(name => open?.declares.includes(name)))
  const familyOf = (name: string): string => aliases.get(qualified(path, name)) ?? qualified(path, name)
  const counts = new Map<string, number>()
  function reuseKeyOf({ declares, shape }: Unit): string {
    const key = qualified(path, `${declares.join()}=${shape}`)
    return `${key}~${counts.set(key, (counts.get(key) ?? 0) + 1).get(key)}`
  }
  const nodes = (open ? [...closed, open] : closed).map((unit): Node => ({
    key: `${path}#${unit.id}`,
    reuseKey: reuseKeyOf(unit),
    path,
    familyOf,
    unit,
    isOpen: unit === open,
    inputs: new Map(),
    missing: new Set(),
    waits: false,
  }))
  const scope: Scope = { module, nodes, declared: new Map(), imported: new Map(), exports: new Map() }
  for (const node of nodes) {
    for (const name of node.unit.declares) scope.declared.set(name, node)
    for (const entry of node.unit.imports) {
      if (entry.local)
        scope.imported.set(entry.local, { ...entry, position: positionIn(node.key, node.unit.code ? 0 : entry.at) })
    }
    for (const [name, local] of Object.entries(node.unit.exports)) scope.exports.set(name, local)
  }
  return scope
}

export function noSuchExport(from: string, name: string, known: readonly string[], position: Position | undefined): CardError {
  const offer = known.length > 0 && known.length <= 12 ? ` It exports: ${known.join(', ')}.` : ''
  const what = name === 'default' ? 'default export' : `export named ${name}`
  return new CardError('link', `"${from}" has no ${what}.${offer}`, position)
}

/** Throws for an import of a name that a file does not export, but only if the card is `complete`. */
export function link(
  modules: readonly LoadedModule[],
  root: string,
  complete: boolean,
  hasEffects: (specifier: string, name: string) => boolean,
): Graph {
  const aliases = new Map<string, string>()
  const scopes = new Map(modules.map(module => [module.path, scopeOf(module, aliases)]))
  const targetOf = (scope: Scope, from: string): Scope | undefined => scopes.get(scope.module.links[from] ?? '')
  const starsOf = (scope: Scope): string[] => scope.nodes.flatMap(node => node.unit.exportsAll ?? [])

  function exportedNames(scope: Scope, seen = new Set<Scope>()): string[] {
    if (seen.has(scope)) return []
    seen.add(scope)
    const inherited = starsOf(scope).flatMap(from => (targetOf(scope, from) ? exportedNames(targetOf(scope, from)!, seen) : []))
    return [...scope.exports.keys(), ...inherited.filter(name => name !== 'default')]
  }

  function namespaceOf(scope: Scope): Binding {
    if (scope.namespace) return scope.namespace
    const members = new Map<string, Binding>()
    scope.namespace = { kind: 'namespace', members }
    for (const name of exportedNames(scope)) {
      const member = resolveExport(scope, name, new Set())
      if (member) members.set(name, member)
    }
    return scope.namespace
  }

  function resolveExport(scope: Scope, name: string, seen: Set<string>): Binding | undefined {
    const { path } = scope.module
    if (name === '*') return namespaceOf(scope)
    if (seen.has(qualified(path, name))) return undefined
    seen.add(qualified(path, name))
    if (scope.exports.has(name)) return resolve(scope, scope.exports.get(name)!, seen)
    if (path.endsWith('.json')) return { kind: 'member', node: scope.declared.get(DEFAULT_NAME)!, name }
    if (name === 'default') return undefined
    const stars = starsOf(scope)
    const own = stars.map(from => targetOf(scope, from) && resolveExport(targetOf(scope, from)!, name, seen)).find(Boolean)
    const from = stars.find(specifier => !(specifier in scope.module.links))
    return own ?? (from === undefined ? undefined : { kind: 'package', from, name, hasEffects: hasEffects(from, name) })
  }

  function resolve(scope: Scope, name: string, seen?: Set<string>): Binding | undefined {
    const node = scope.declared.get(name)
    if (node) return { kind: 'own', node, name }
    const entry = scope.imported.get(name)
    if (!entry)
      return IMPLICIT.has(name) ? { kind: 'package', from: 'react', name: name === 'React' ? 'default' : name } : undefined
    if (!(entry.from in scope.module.links))
      return {
        kind: 'package',
        from: entry.from,
        name: entry.name!,
        position: entry.position,
        hasEffects: hasEffects(entry.from, entry.name!),
      }
    // `import styles from "./a.module.css"` with no such file gives an empty object.
    if (complete && scope.module.links[entry.from] === null) return { kind: 'namespace', members: new Map() }
    const target = targetOf(scope, entry.from)
    return target && resolveExport(target, entry.name!, seen ?? new Set())
  }

  function linkNode(scope: Scope, node: Node): void {
    const { uses, declares, inner, tags } = node.unit
    const innerNames = new Set(inner)
    for (const name of uses) {
      if (declares.includes(name)) continue
      const binding = resolve(scope, name)
      if (binding) node.inputs.set(name, binding)
      if (binding || innerNames.has(name)) continue
      const entry = scope.imported.get(name)
      const target = entry && targetOf(scope, entry.from)
      if (complete && entry && target) throw noSuchExport(entry.from, entry.name!, exportedNames(target), entry.position)
      if (tags.includes(name)) node.inputs.set(name, { kind: 'tag', node, name })
      else if (name.startsWith(DYNAMIC_PREFIX) || !(name in globalThis || name === 'arguments')) node.missing.add(name)
    }
  }

  const all = [...scopes.values()]
  for (const scope of all) for (const node of scope.nodes) linkNode(scope, node)
  const sideEffects = all.flatMap(({ nodes, module }) =>
    nodes
      .flatMap(node => node.unit.imports)
      .flatMap(({ from, name }) => (name === undefined && !(from in module.links) ? [from] : [])),
  )
  return {
    nodes: all.flatMap(scope => scope.nodes).filter(node => node.unit.code.trim() !== ''),
    root: resolve(all.at(-1)!, root),
    aliases,
    rootIsGuess: !all.at(-1)!.exports.has('default'),
    sideEffects,
  }
}
