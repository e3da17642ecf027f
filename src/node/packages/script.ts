// A fetched ES module to a unit's text. The module is parsed here and never run.
//
// Sucrase rewrites the imports, which needs scopes. Its exports are neither hoisted nor all live, and it would collide with
// a module's own `require` or `exports`, which esm.sh's builds declare. So exports are done here, and the body is a
// generator: its first step publishes getters, the imports then run, and its second step is the module's own code.
import { parse } from '@babel/parser'
import { getOuterBindingIdentifiers, traverseFast } from '@babel/types'
import type * as Ast from '@babel/types'
import { transform } from 'sucrase'

export interface Script {
  /** `lazy`: named only by `import()`, so the module can start without it. */
  readonly imports: readonly { readonly specifier: string; readonly lazy: boolean }[]
  /** `scriptText` makes a unit's text of it. */
  readonly code: string
}

const quote = (text: string): string => JSON.stringify(text)
const nameOf = (node: Ast.Identifier | Ast.StringLiteral): string => (node.type === 'Identifier' ? node.name : node.value)

function literalOf(node: Ast.Node): string | undefined {
  if (node.type === 'StringLiteral') return node.value
  return node.type === 'TemplateLiteral' && node.expressions.length === 0
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined
}

/** Throws if the source is not a module that can be required. */
export function toScript(source: string): Script {
  const { program } = parse(source, { sourceType: 'module', createImportExpressions: true, attachComment: false })
  if (program.extra?.topLevelAwait) throw new Error('it uses top-level await, which is not supported')

  const imports: { specifier: string; lazy: boolean }[] = []
  const edits: { start: number; end: number; text: string }[] = []
  const head: string[] = []
  const getters: string[] = []

  const add = (specifier: string, lazy: boolean): number => imports.push({ specifier, lazy }) - 1
  const replace = (start: number, end: number, text: string): unknown => edits.push({ start, end, text })
  const remove = (node: Ast.Node): unknown => replace(node.start!, node.end!, ';')
  const publish = (name: string, value: string): unknown => getters.push(`[${quote(name)},()=>${value}]`)

  function readImport(node: Ast.ImportDeclaration): void {
    const from = `"${add(node.source.value, false)}"`
    head.push(`import ${from};`)
    for (const specifier of node.specifiers) {
      const text = source.slice(specifier.start!, specifier.end!)
      head.push(`import ${specifier.type === 'ImportSpecifier' ? `{${text}}` : text} from ${from};`)
    }
    remove(node)
  }

  function readNamedExport(node: Ast.ExportNamedDeclaration): void {
    if (node.declaration) {
      for (const name of Object.keys(getOuterBindingIdentifiers(node.declaration))) publish(name, name)
      replace(node.start!, node.declaration.start!, ';')
      return
    }
    const from = node.source && `__unit.get(${add(node.source.value, false)})`
    if (from) head.push(`${from};`)
    for (const specifier of node.specifiers) {
      const local = specifier.type === 'ExportSpecifier' ? nameOf(specifier.local) : undefined
      publish(nameOf(specifier.exported), local === undefined ? from! : from ? `${from}[${quote(local)}]` : local)
    }
    remove(node)
  }

  function readDefaultExport({ start, end, declaration }: Ast.ExportDefaultDeclaration): void {
    const isDeclaration = declaration.type === 'FunctionDeclaration' || declaration.type === 'ClassDeclaration'
    const name = isDeclaration ? declaration.id?.name : undefined
    const opening = (declaration.extra?.parenStart as number | undefined) ?? declaration.start!
    replace(start!, opening, name ? ';' : ';const __unitDefault=')
    if (!name) replace(end!, end!, ';')
    publish('default', name ?? '__unitDefault')
  }

  if (program.interpreter) remove(program.interpreter)
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') readImport(node)
    else if (node.type === 'ExportNamedDeclaration') readNamedExport(node)
    else if (node.type === 'ExportDefaultDeclaration') readDefaultExport(node)
    else if (node.type === 'ExportAllDeclaration') {
      head.push(`__unit.forward(__unit.get(${add(node.source.value, false)}));`)
      remove(node)
    }
  }

  traverseFast(program, node => {
    if (node.type === 'MetaProperty' && node.meta.name === 'import') replace(node.start!, node.end!, '__unitMeta')
    if (node.type !== 'ImportExpression') return
    const specifier = literalOf(node.source)
    if (specifier === undefined) replace(node.start!, node.start! + 'import'.length, '__unit.unknown')
    else replace(node.start!, node.source.end!, `__unit.load(${add(specifier, true)}`)
  })

  let body = ''
  let done = 0
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    body += source.slice(done, start) + text
    done = end
  }
  body += source.slice(done)

  const { code } = transform(
    `const __unitBody=(function*(module,exports,require){{__unit.publish([${getters.join()}]);yield;\n${body}\n}})();
    __unitBody.next();${head.join('')}__unitBody.next();`,
    { transforms: ['imports'], disableESTransforms: true },
  )
  // Sucrase's own calls of `require` name an import by its index.
  return { imports, code: `(require=>{${code}\n})(__unit.get)` }
}
