// Small questions that many rules ask of a node.
import type { Binding, NodePath } from '@babel/traverse'
import * as t from '@babel/types'

export type Call = NodePath<t.CallExpression | t.OptionalCallExpression>
export type Member = NodePath<t.MemberExpression | t.OptionalMemberExpression>
export type Element = NodePath<t.JSXElement>

export const isCall = (path: NodePath): path is Call => path.isCallExpression() || path.isOptionalCallExpression()
export const isMember = (path: NodePath): path is Member => path.isMemberExpression() || path.isOptionalMemberExpression()

const isAssertion = (node: t.Node): boolean =>
  t.isTSAsExpression(node) || t.isTSNonNullExpression(node) || t.isTSSatisfiesExpression(node) || t.isTSTypeAssertion(node)

/** The expression inside any type assertions and JSX braces. */
export const inner = (path: NodePath): NodePath =>
  isAssertion(path.node) || path.isJSXExpressionContainer() ? inner(path.get('expression') as NodePath) : path

/** The expression with any type assertions around it. */
export const outer = (path: NodePath): NodePath => (isAssertion(path.parent) ? outer(path.parentPath!) : path)

export const bindingOf = (path: NodePath): Binding | undefined =>
  path.isIdentifier() || path.isJSXIdentifier() ? path.scope.getBinding((path.node as t.Identifier).name) : undefined

export function keyName(key: t.Node, computed = false): string | undefined {
  if (t.isStringLiteral(key)) return key.value
  return !computed && (t.isIdentifier(key) || t.isJSXIdentifier(key)) ? key.name : undefined
}

/** The last name of `a`, `a.b` or `a["b"]`. */
export function lastName(node: t.Node): string | undefined {
  if (t.isMemberExpression(node) || t.isOptionalMemberExpression(node)) return keyName(node.property, node.computed)
  return t.isJSXMemberExpression(node) ? node.property.name : t.isStringLiteral(node) ? undefined : keyName(node)
}

export const calleeName = (path: NodePath): string | undefined => (isCall(path) ? lastName(path.node.callee) : undefined)

export const argumentsOf = (call: Call): NodePath[] => (call as NodePath<t.CallExpression>).get('arguments')

export const objectOf = (member: NodePath): NodePath => inner(member.get('object') as NodePath)

/** The member access of which `path` is the object. */
export function accessOn(path: NodePath): Member | undefined {
  const { key, parentPath } = outer(path)
  return key === 'object' && isMember(parentPath!) ? parentPath : undefined
}

/** The import behind `name`, `Namespace.name` or a renamed import. A whole module has the name `*`. */
export function importOf(path: NodePath): { readonly from: string; readonly name: string } | undefined {
  if (isMember(path) || path.isJSXMemberExpression()) {
    const owner = importOf(objectOf(path))
    const name = lastName(path.node)
    return owner && name && ['*', 'default'].includes(owner.name) ? { from: owner.from, name } : undefined
  }
  const specifier = bindingOf(path)?.path
  if (!specifier || !t.isImportDeclaration(specifier.parent)) return undefined
  const name = specifier.isImportSpecifier()
    ? keyName(specifier.node.imported)!
    : t.isImportDefaultSpecifier(specifier.node)
      ? 'default'
      : '*'
  return { from: specifier.parent.source.value, name }
}

const MOST_STEPS = 8

/** Follows constants, and the properties of constant objects, to the expression that gives the value. */
export function valueOf(start: NodePath, steps = MOST_STEPS): NodePath {
  const path = inner(start)
  if (steps === 0) return path
  const binding = bindingOf(path)
  if (binding?.constant) {
    const declared = binding.path
    if (t.isFunctionDeclaration(declared.node) || t.isClassDeclaration(declared.node)) return declared
    if (declared.isVariableDeclarator() && t.isIdentifier(declared.node.id) && declared.node.init)
      return valueOf(declared.get('init') as NodePath, steps - 1)
  }
  const property = isMember(path) ? propertyOf(valueOf(objectOf(path), steps - 1), lastName(path.node)) : undefined
  return property ? valueOf(property, steps - 1) : path
}

export const propertiesOf = (object: NodePath): NodePath<t.ObjectProperty>[] =>
  object.isObjectExpression() ? object.get('properties').filter(property => property.isObjectProperty()) : []

const propertyOf = (object: NodePath, name: string | undefined): NodePath | undefined =>
  propertiesOf(object)
    .findLast(({ node }) => name !== undefined && keyName(node.key, node.computed) === name)
    ?.get('value')

/** Whether any node under `root`, itself included, passes the test. */
export function contains(root: t.Node, test: (node: t.Node) => boolean): boolean {
  let found = false
  t.traverseFast(root, node => void (found ||= test(node)))
  return found
}

export const mentions = (root: t.Node, name: string): boolean => contains(root, node => t.isIdentifier(node, { name }))

/** `const [value, setter] = useState(initial)`, from the binding of either name. */
export function stateOf(binding: Binding | undefined): { value?: Binding; setter?: Binding; initial?: NodePath } | undefined {
  const declarator = binding?.path
  if (!declarator?.isVariableDeclarator() || !t.isArrayPattern(declarator.node.id) || !declarator.node.init) return undefined
  const call = inner(declarator.get('init') as NodePath)
  const position = ['useState', 'usePersistedState'].indexOf(calleeName(call) ?? '')
  if (position < 0) return undefined
  const [value, setter] = declarator.node.id.elements.map(name =>
    t.isIdentifier(name) ? declarator.scope.getBinding(name.name) : undefined,
  )
  return { value, setter, initial: argumentsOf(call as Call)[position] }
}

const tagText = (name: t.JSXOpeningElement['name']): string =>
  t.isJSXMemberExpression(name)
    ? `${tagText(name.object)}.${name.property.name}`
    : t.isJSXIdentifier(name)
      ? name.name
      : name.name.name

/** The tag as written, but `motion.div` is a `div`. */
export const tagOf = (element: Element): string =>
  tagText(element.node.openingElement.name).replace(/^(?:motion|m)\.(?=[a-z])/, '')

export const tagPath = (element: Element): NodePath => element.get('openingElement').get('name')

export const isHostTag = (tag: string): boolean => /^[a-z][^.]*$/.test(tag)

export const attributeOf = (element: Element, name: string): NodePath<t.JSXAttribute> | undefined =>
  element
    .get('openingElement')
    .get('attributes')
    .findLast((path): path is NodePath<t.JSXAttribute> => path.isJSXAttribute() && keyName(path.node.name) === name)

export const hasAttribute = (element: Element, ...names: string[]): boolean => names.some(name => attributeOf(element, name))

export const hasSpread = (element: Element): boolean =>
  element.node.openingElement.attributes.some(node => t.isJSXSpreadAttribute(node))

export function attributeValue(element: Element, name: string): NodePath | undefined {
  const attribute = attributeOf(element, name)
  return attribute?.node.value ? valueOf(attribute.get('value') as NodePath) : undefined
}

export function attributeText(element: Element, name: string): string | undefined {
  const node = attributeValue(element, name)?.node
  return t.isStringLiteral(node) || t.isNumericLiteral(node) ? String(node.value) : undefined
}

/** The elements around this one in the source, nearest first, as far as it is their child and not a prop. */
export function ancestorsOf(element: Element): Element[] {
  const around = element.findParent(path => path.isJSXElement() || path.isJSXAttribute())
  return around?.isJSXElement() ? [around, ...ancestorsOf(around)] : []
}

/** The children that draw something. */
export const childrenOf = (element: Element): NodePath[] =>
  element
    .get('children')
    .map(inner)
    .filter(({ node }) => !t.isJSXEmptyExpression(node) && !(t.isJSXText(node) && node.value.trim() === ''))
