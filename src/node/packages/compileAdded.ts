// Another plugin's TSX to a module for cards. It is parsed here and never run.
import { parse } from '@babel/parser'
import { getOuterBindingIdentifiers, traverseFast } from '@babel/types'
import type * as Ast from '@babel/types'
import { transform } from 'sucrase'
import { builtInExports } from '../../assets/builtIn.ts'
import { isRelative } from '../../compiler/resolve.ts'
import { isProvided } from '../../contract/provided.ts'
import type { AddedModule } from './added.ts'

const nameOf = (node: Ast.Identifier | Ast.StringLiteral): string => (node.type === 'Identifier' ? node.name : node.value)

/** The name that a specifier takes from the other module. `*` is all of it. */
function takenBy(
  specifier: Ast.ImportDeclaration['specifiers'][number] | Ast.ExportNamedDeclaration['specifiers'][number],
): string {
  if (specifier.type === 'ImportSpecifier') return nameOf(specifier.imported)
  return specifier.type === 'ExportSpecifier' ? nameOf(specifier.local) : '*'
}

/** Throws if the source does not compile, or cannot be linked. */
export function compileAdded(source: string): AddedModule {
  const options = { jsxRuntime: 'automatic', production: true, disableESTransforms: true } as const
  const { code } = transform(source, { ...options, transforms: ['typescript', 'jsx'] })
  const imports = new Map<string, string[]>()
  const exports: string[] = []

  function take(specifier: string, names: readonly string[]): void {
    if (isRelative(specifier)) throw new Error(`It imports "${specifier}". Give that file a specifier of its own in modules.`)
    if (!isProvided(specifier)) imports.set(specifier, [...(imports.get(specifier) ?? []), ...names])
  }

  traverseFast(parse(code, { sourceType: 'module', createImportExpressions: true }).program, node => {
    if (node.type === 'ImportDeclaration') take(node.source.value, node.specifiers.map(takenBy))
    else if (node.type === 'ImportExpression' && node.source.type === 'StringLiteral') take(node.source.value, ['*'])
    else if (node.type === 'ExportDefaultDeclaration') exports.push('default')
    else if (node.type === 'ExportAllDeclaration') {
      const names = builtInExports(node.source.value)
      if (!names) throw new Error(`It has export * from "${node.source.value}". Name those exports.`)
      take(node.source.value, ['*'])
      exports.push(...names.filter(name => name !== 'default'))
    } else if (node.type === 'ExportNamedDeclaration') {
      if (node.source) take(node.source.value, node.specifiers.map(takenBy))
      if (node.declaration) exports.push(...Object.keys(getOuterBindingIdentifiers(node.declaration)))
      exports.push(...node.specifiers.map(({ exported }) => nameOf(exported)))
    }
  })

  return {
    script: transform(code, { ...options, transforms: ['imports'] }).code,
    imports: Array.from(imports, ([specifier, names]) => ({ specifier, names: names.includes('*') ? 'all' : names })),
    exports,
  }
}
