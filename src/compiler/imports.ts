// Follows a module's imports: to the card's own files, and to the packages that the frame must be given.
import type { ProgramModule } from '../contract/program.ts'
import { isProvided } from '../contract/provided.ts'
import type { PackageRequest } from '../contract/source.ts'
import { findBuiltIn } from './specifiers.ts'
import type { Module } from './Module.ts'
import { isRelative, isStylesheet, resolveRelative } from './resolve.ts'

type Entry = Module['imports'][number]

/** As in TypeScript, an import that is never used as a value is not made. */
const isNeeded = (module: Module, { local }: Entry): boolean =>
  local === undefined || module.used.has(local) || [...module.exports.values()].includes(local)

/** While a module is being written, any import may still come to be used. */
export const importsOf = (module: Module, isWhole: boolean): Entry[] =>
  isWhole ? module.imports.filter(entry => isNeeded(module, entry)) : module.imports

export function linksOf(
  path: string,
  imports: readonly Entry[],
  files: Readonly<Record<string, string>>,
): ProgramModule['links'] {
  const relative = new Set(imports.map(entry => entry.from).filter(isRelative))
  const links = Array.from(relative, specifier => [specifier, resolveRelative(specifier, path, files) ?? null] as const)
  // With no such file, `../components/ui/card` is the kit's, and so a package.
  return Object.fromEntries(links.filter(([specifier, file]) => file !== null || !findBuiltIn(specifier)))
}

/** The first import of a file that the card does not have. A stylesheet may be missing. */
export const brokenImport = (imports: readonly Entry[], links: ProgramModule['links']): Entry | undefined =>
  imports.find(({ from }) => links[from] === null && !isStylesheet(from))

/** Groups the imports of packages by specifier, leaving out those that every frame has. */
export function packageRequests(imports: readonly Entry[]): PackageRequest[] {
  const names = new Map<string, Set<string>>()
  for (const { from, name } of imports) {
    if (isProvided(from)) continue
    names.set(from, (names.get(from) ?? new Set()).add(name ?? '*'))
  }
  return Array.from(names, ([specifier, set]) => ({ specifier, names: set.has('*') ? 'all' : [...set] }))
}
