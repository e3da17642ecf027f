// The built-in libraries as the build left them in dist/libraries. Nothing is read until it is asked for.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Linked } from '../contract/calls/packages.ts'
import { ICONS } from '../contract/libraries.ts'
import type { BuiltModule, KnownProps, LibraryManifest, PropsManifest, Unit } from '../contract/packages.ts'
import { CAPABILITY_PREFIX } from '../contract/provided.ts'
import type { PackageRequest } from '../contract/source.ts'
import { type BuiltIn, findBuiltIn } from '../compiler/specifiers.ts'
import { PACKAGE_ROOT } from './packageRoot.ts'

function lazyFile<A>(name: string): () => A {
  let value: A | undefined
  return () => (value ??= JSON.parse(readFileSync(join(PACKAGE_ROOT, 'dist/libraries', name), 'utf8')) as A)
}

const manifest = lazyFile<LibraryManifest>('manifest.json')
const props = lazyFile<PropsManifest>('props.json')
const units = lazyFile<Record<string, Omit<Unit, 'id'>>>('units.json')

/** lucide's exports that look icons up as the card runs, and so need them all. */
const NEED_ALL_ICONS = ['icons', 'DynamicIcon']

interface Found {
  readonly module: BuiltModule
  readonly isIcons: boolean
  readonly member?: string
}

const namesOf = ({ exports, parts = {} }: BuiltModule): string[] => [...exports, ...Object.keys(parts)]

/** A path spells `zhCN` as `zh-CN`, and `cloneDeep` as `clonedeep`. */
const loosely = (name: string): string => name.replaceAll('-', '').toLowerCase()

function find(specifier: string): Found | undefined {
  const isCapability = specifier.startsWith(CAPABILITY_PREFIX) && Object.hasOwn(manifest().modules, specifier)
  const builtIn: BuiltIn | undefined = isCapability ? { module: specifier } : findBuiltIn(specifier)
  if (!builtIn) return undefined
  const found = { module: manifest().modules[builtIn.module]!, isIcons: builtIn.module === ICONS }
  const { member: spelled } = builtIn
  if (spelled === undefined) return found
  const names = namesOf(found.module)
  const member = names.includes(spelled) ? spelled : names.find(name => loosely(name) === loosely(spelled))
  return member === undefined ? undefined : { ...found, member }
}

/** The names that a card may import from a built-in module, `default` among them. Undefined if it is not built in. */
export function builtInExports(specifier: string): readonly string[] | undefined {
  const found = find(specifier)
  return found && [...new Set(['default', ...namesOf(found.module), ...(found.isIcons ? NEED_ALL_ICONS : [])])]
}

/** The props of a block or of a component of the kit. Undefined for any other export. */
export function builtInProps(specifier: string, name: string): KnownProps | undefined {
  const found = findBuiltIn(specifier)
  const components = (found && props().modules[found.module]) ?? {}
  const exported = name === 'default' ? (find(specifier)?.member ?? name) : name
  const component = Object.hasOwn(components, exported) ? components[exported] : undefined
  return component && { ...component, inherited: component.isElement ? props().element : [] }
}

/** Our own `$dsh/*` modules, with their named exports. */
export const builtInCapabilities = (): Record<string, readonly string[]> =>
  Object.fromEntries(
    Object.entries(manifest().modules).flatMap(([name, module]) =>
      name.startsWith(CAPABILITY_PREFIX) ? [[name, namesOf(module)]] : [],
    ),
  )

/** The unit whose exports are the module's, with no more to do. Collections and members have none. */
export function builtInUnit(specifier: string): string | undefined {
  const found = find(specifier)
  return found?.module.parts || found?.member !== undefined ? undefined : found?.module.unit
}

export const builtInVersion = (name: string): string | undefined =>
  Object.hasOwn(manifest().versions, name) ? manifest().versions[name] : undefined

export function withNeeds(roots: readonly string[]): string[] {
  const ids = new Set(roots)
  for (const id of ids) for (const needed of manifest().needs[id] ?? []) ids.add(needed)
  return [...ids]
}

export function linkBuiltIn({ specifier, names }: PackageRequest): Linked | undefined {
  const found = find(specifier)
  if (!found) return undefined
  const { module, member } = found
  const link = { unit: module.unit, ...(member === undefined ? {} : { member }), ...(module.writes && { writes: module.writes }) }
  if (!module.parts) return { link, builtIn: withNeeds([module.unit]), fetched: [] }

  const asked = member === undefined ? names : [member]
  const wantsAll = asked === 'all' || ['default', ...NEED_ALL_ICONS].some(name => asked.includes(name))
  const parts = Object.fromEntries(Object.entries(module.parts).filter(([name]) => wantsAll || asked.includes(name)))
  return { link: { ...link, parts }, builtIn: withNeeds([module.unit, ...Object.values(parts)]), fetched: [] }
}

export const readUnit = (id: string): Unit | undefined => (Object.hasOwn(units(), id) ? { id, ...units()[id]! } : undefined)
