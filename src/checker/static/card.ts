// A card's files as the rules see them: parsed, with the imports between them.
import type { Binding, NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import type { CardSource, Fault } from '../../contract/source.ts'
import { isRelative, resolveRelative } from '../../compiler/resolve.ts'
import type { Hit } from './catalogue.ts'
import { type Module, usesOf } from './module.ts'
import { createReach, type Reach } from './reach.ts'
import { accessOn, keyName, lastName } from './tree.ts'

/** What bare imports can reach. */
export interface Packages {
  /** The export names of a built-in module. Undefined for any other specifier. */
  readonly exportsOf: (specifier: string) => readonly string[] | undefined
  /** The `$dsh/*` modules, with their named exports. */
  readonly capabilities: Readonly<Record<string, readonly string[]>>
  /** Whether other packages can be fetched. */
  readonly cdn: boolean
}

export interface ImportedName {
  /** `default`, or `*` for the whole module. */
  readonly name: string
  readonly at: number
  readonly uses: readonly NodePath[]
}

export interface Import {
  readonly specifier: string
  readonly at: number
  readonly names: readonly ImportedName[]
  /** The card's own file that it names. */
  readonly target?: string
  /** An `import()`, which fails only when it runs. */
  readonly dynamic?: boolean
}

export interface Card extends Reach {
  readonly source: CardSource
  readonly packages: Packages
  /** What the production compiler says of it. */
  readonly fault?: Fault
  /** The files that have a tree. */
  readonly modules: ReadonlyMap<string, Module>
  readonly importsOf: (module: Module) => readonly Import[]
  /** Undefined when they cannot all be known. */
  readonly exportsOf: (file: string) => readonly string[] | undefined
}

export type Rule = (module: Module, card: Card) => Iterable<Hit>

export const isComponentName = (name: string): boolean => /^\p{Lu}/u.test(name) && !/^[A-Z\d]*_[A-Z\d_]*$/.test(name)

function importedName(specifier: t.ImportDeclaration['specifiers'][number], binding: Binding | undefined): ImportedName {
  const name = t.isImportSpecifier(specifier)
    ? keyName(specifier.imported)!
    : t.isImportDefaultSpecifier(specifier)
      ? 'default'
      : '*'
  return { name, at: specifier.start!, uses: binding ? usesOf(binding) : [] }
}

/** The compiler drops an import whose names are all unused or types, so such an import is not listed. */
function readImports({ file, program, all }: Module, files: CardSource['files']): Import[] {
  const from = ({ value, start }: t.StringLiteral, names: readonly ImportedName[]): Import => ({
    specifier: value,
    at: start!,
    names,
    target: isRelative(value) ? resolveRelative(value, file, files) : undefined,
  })
  const imports: Import[] = []
  for (const { node } of all('ImportDeclaration')) {
    const names = node.specifiers.map(specifier => importedName(specifier, program.scope.getBinding(specifier.local.name)))
    const used = names.filter(({ uses }) => uses.length > 0)
    if (node.importKind !== 'type' && (names.length === 0 || used.length > 0)) imports.push(from(node.source, used))
  }
  for (const { node } of all('ExportNamedDeclaration', 'ExportAllDeclaration'))
    if (node.source && node.exportKind !== 'type') imports.push(from(node.source, []))
  for (const { node } of all('CallExpression'))
    if (t.isImport(node.callee) && t.isStringLiteral(node.arguments[0]))
      imports.push({ ...from(node.arguments[0], []), dynamic: true })
  return imports
}

function ownExports({ all }: Module): string[] {
  const named = all('ExportNamedDeclaration').flatMap(({ node: { declaration, specifiers } }) => {
    if (t.isVariableDeclaration(declaration)) return Object.keys(t.getBindingIdentifiers(declaration))
    if (declaration && 'id' in declaration && t.isIdentifier(declaration.id)) return [declaration.id.name]
    return specifiers.map(specifier => keyName(specifier.exported)!)
  })
  return all('ExportDefaultDeclaration').length > 0 ? ['default', ...named] : named
}

/** The members that are read from a whole-module import, as if each were imported by name. */
export const membersOf = ({ uses }: ImportedName): ImportedName[] =>
  uses.flatMap(use => {
    const member = use.parentPath?.isJSXMemberExpression() ? use.parentPath : accessOn(use)
    const name = member && lastName(member.node)
    const isWritten = member?.key === 'left' && t.isAssignmentExpression(member.parent)
    return member && name && !isWritten ? [{ name, at: member.node.property.start!, uses: [member] }] : []
  })

export function createCard(given: Pick<Card, 'source' | 'modules' | 'packages' | 'fault'>): Card {
  const { source, modules } = given
  const imports = new Map(Array.from(modules.values(), module => [module, readImports(module, source.files)]))

  function exportsOf(file: string, seen: readonly string[] = []): readonly string[] | undefined {
    const module = modules.get(file)
    if (seen.includes(file)) return []
    if (!module) return undefined
    const passedOn = module.all('ExportAllDeclaration').map(({ node }) => {
      const target = isRelative(node.source.value) ? resolveRelative(node.source.value, file, source.files) : undefined
      return target === undefined ? undefined : exportsOf(target, [...seen, file])?.filter(name => name !== 'default')
    })
    return passedOn.every(names => names !== undefined) ? [...ownExports(module), ...passedOn.flat()] : undefined
  }

  function usesOfExport(path: NodePath, name: string): readonly NodePath[] | 'root' {
    const program = path.scope.getProgramParent().path.node
    const { file } = Array.from(modules.values()).find(module => module.program.node === program)!
    const offered = exportsOf(file) ?? []
    const roots = offered.includes('default') ? ['default'] : offered.filter(isComponentName)
    if (file === source.entry && roots.length === 1 && roots[0] === name) return 'root'
    return Array.from(imports.values())
      .flat()
      .flatMap(({ target, names }) => (target === file ? names : []))
      .flatMap(imported => (imported.name === '*' ? membersOf(imported) : [imported]))
      .flatMap(imported => (imported.name === name ? imported.uses : []))
  }

  return { ...given, exportsOf, importsOf: module => imports.get(module)!, ...createReach(usesOfExport) }
}
