// One file of a card, parsed, with its nodes sorted by type so that no rule has to walk the tree again.
import babelTraverse, { type Binding, type NodePath } from '@babel/traverse'
import type * as t from '@babel/types'
import type { Hit } from './catalogue.ts'
import { settleDeclarations } from './declarations.ts'
import { readSyntax } from './syntax/index.ts'

// A CommonJS default export, which only some loaders unwrap.
const traverse = (babelTraverse as unknown as { default?: typeof babelTraverse }).default ?? babelTraverse

type NodeOf<Type> = Extract<t.Node, { type: Type }>

export interface Module {
  readonly file: string
  readonly text: string
  readonly program: NodePath<t.Program>
  /** Every node of these types that is not part of a TypeScript type. */
  readonly all: <Type extends t.Node['type']>(...types: Type[]) => NodePath<NodeOf<Type>>[]
}

const isErased = (path: NodePath): boolean =>
  (path.isTSType() && path.key !== 'superClass') ||
  path.isTSTypeAnnotation() ||
  path.isTSInterfaceDeclaration() ||
  path.isTSTypeAliasDeclaration() ||
  path.isTSDeclareFunction() ||
  path.isTSDeclareMethod() ||
  path.isTSIndexSignature() ||
  ('declare' in path.node && path.node.declare === true)

/** `module` is absent when the file's syntax is too broken for a tree, or when it is `tooDeep` for Babel's recursion. */
interface Read {
  readonly module?: Module
  readonly hits: readonly Hit[]
  readonly tooDeep?: boolean
}

export function readModule(file: string, text: string): Read {
  try {
    return readTree(file, text)
  } catch (error) {
    if (error instanceof RangeError) return { hits: [], tooDeep: true }
    throw error
  }
}

function readTree(file: string, text: string): Read {
  const { tree, hits, redeclared } = readSyntax(text, !file.endsWith('.ts'))
  if (!tree) return { hits }
  const declarationHits = settleDeclarations(tree, text, redeclared)
  const byType = new Map<string, NodePath[]>()
  traverse(tree, {
    enter(path) {
      if (isErased(path)) return path.skip()
      if (!byType.has(path.type)) byType.set(path.type, [])
      byType.get(path.type)!.push(path)
    },
  })
  const all = ((...types: string[]) => types.flatMap(type => byType.get(type) ?? [])) as Module['all']
  return { module: { file, text, program: all('Program')[0]!, all }, hits: [...hits, ...declarationHits] }
}

export const sourceOf = (module: Module, node: t.Node): string => module.text.slice(node.start!, node.end!)

/** Where a name's value is read. A mention in a type is none. */
export const usesOf = (binding: Binding): NodePath[] =>
  binding.referencePaths.filter(path => !path.parentPath?.isJSXClosingElement() && !path.find(isErased))
