// Names that are declared twice.
import * as t from '@babel/types'
import type { Hit } from './catalogue.ts'
import { Lines } from './lines.ts'
import { contains } from './tree.ts'

/** Babel builds no scopes while a name is declared twice, so each loser is renamed to something that no source can spell. */
function retire(identifier: t.Identifier): void {
  identifier.name = `${identifier.name} ${identifier.start}`
}

const isTypeOnly = (node: t.Node): boolean =>
  t.isTSTypeAliasDeclaration(node) || t.isTSInterfaceDeclaration(node) || ('declare' in node && node.declare === true)

function redeclarations(tree: t.File, offsets: readonly number[]): Hit[] {
  const hits: Hit[] = []
  const pending = new Set(offsets)
  const retired = new Set<t.Identifier>()
  // The later of two imports wins, so the card may still work.
  const imported = new Set(
    tree.program.body.flatMap(node => (t.isImportDeclaration(node) ? node.specifiers.map(({ local }) => local.start) : [])),
  )
  t.traverseFast(tree, node => {
    // Types are dropped unread, and an unused import with them.
    if (isTypeOnly(node) && 'id' in node && t.isIdentifier(node.id) && pending.delete(node.id.start!)) retired.add(node.id)
    if (!t.isIdentifier(node) || !offsets.includes(node.start!)) return
    retired.add(node)
    if (!pending.delete(node.start!)) return
    const message = `${node.name} is declared twice in this scope.`
    hits.push({
      rule: 'duplicate-declaration',
      at: node.start!,
      message,
      fix: 'Keep one declaration, or rename one of them.',
      uncertain: imported.has(node.start),
    })
  })
  retired.forEach(retire)
  return hits
}

/** The values that a top-level statement declares. */
function declaredBy(statement: t.Statement): t.Identifier[] {
  const declaration =
    t.isExportNamedDeclaration(statement) || t.isExportDefaultDeclaration(statement) ? statement.declaration : statement
  if (t.isVariableDeclaration(declaration)) return Object.values(t.getBindingIdentifiers(declaration))
  const named = t.isFunctionDeclaration(declaration) || t.isClassDeclaration(declaration) || t.isTSEnumDeclaration(declaration)
  return named && declaration.id ? [declaration.id] : []
}

/** TypeScript's grammar allows these, since the import might be a type. */
function shadowedImports({ program }: t.File, text: string): Hit[] {
  const hits: Hit[] = []
  const declared = new Map(program.body.flatMap(declaredBy).map(identifier => [identifier.name, identifier]))
  for (const statement of program.body) {
    if (!t.isImportDeclaration(statement)) continue
    for (const specifier of statement.specifiers) {
      const own = declared.get(specifier.local.name)
      if (!own) continue
      retire(specifier.local)
      if (statement.importKind === 'type' || (t.isImportSpecifier(specifier) && specifier.importKind === 'type')) continue
      const { line } = new Lines(text).placeOf(specifier.start!)
      const message = `${own.name} is also imported from "${statement.source.value}" on line ${line}, so the name means two things.`
      const fix = `Rename this one, such as ${own.name}Card, or remove the import.`
      // Where it does not use the name itself, the declaration simply wins.
      const holder = program.body.find(other => declaredBy(other).includes(own))!
      const usesItself = contains(
        holder,
        node => node !== own && (t.isIdentifier(node) || t.isJSXIdentifier(node)) && node.name === own.name,
      )
      hits.push({ rule: 'shadowed-import', at: own.start!, message, fix, uncertain: !usesItself })
    }
  }
  return hits
}

/** Leaves the tree with each name declared once. `redeclared` holds the offsets that the parser complained of. */
export const settleDeclarations = (tree: t.File, text: string, redeclared: readonly number[]): Hit[] => [
  ...(redeclared.length > 0 ? redeclarations(tree, redeclared) : []),
  ...shadowedImports(tree, text),
]
