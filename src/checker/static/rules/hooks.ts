// Hooks called where React cannot keep track of them, or read as what they do not return.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import { IMPLICIT_REACT_NAMES } from '../../../contract/implicit.ts'
import { type Card, isComponentName, type Rule } from '../card.ts'
import type { Hit } from '../catalogue.ts'
import { type Module, sourceOf, usesOf } from '../module.ts'
import { conditionOf, exitsBefore, isPerItemCall, stepsUp, wrapped } from '../reach.ts'
import {
  argumentsOf,
  bindingOf,
  type Call,
  calleeName,
  contains,
  importOf,
  inner,
  isCall,
  keyName,
  lastName,
  stateOf,
  valueOf,
} from '../tree.ts'

const isHookName = (name = ''): boolean => /^use[A-Z\d]/.test(name)

/** One of the card's own functions is a hook if it calls one, whatever its name: `useItem` may only use an item. */
function isHookCall(call: Call, callers: ReadonlySet<t.Node | undefined>): boolean {
  const callee = call.get('callee') as NodePath
  const name = calleeName(call)
  const value = valueOf(callee)
  if (value.isFunction()) return callers.has(value.node)
  if (!isHookName(name)) return false
  if (importOf(callee)) return true
  if (t.isMemberExpression(callee.node)) return t.isIdentifier(callee.node.object, { name: 'React' })
  return IMPLICIT_REACT_NAMES.includes(name!) || !bindingOf(callee)
}

function hookCalls(module: Module): Call[] {
  const calls = module.all('CallExpression')
  let found: Call[] = []
  while (true) {
    const callers = new Set(found.map(call => call.getFunctionParent()?.node))
    const more = calls.filter(call => isHookCall(call, callers))
    if (more.length === found.length) return found
    found = more
  }
}

function nameOf(owner: NodePath<t.Function>): string | undefined {
  const { parent, key } = wrapped(owner)
  if (t.isVariableDeclarator(parent)) return keyName(parent.id)
  if (t.isObjectProperty(parent) && key === 'value') return keyName(parent.key)
  if (t.isAssignmentExpression(parent)) return lastName(parent.left)
  const { node } = owner
  return 'id' in node && node.id ? node.id.name : 'key' in node ? keyName(node.key) : undefined
}

const RUN_LATER = new Set([
  'useEffect',
  'useLayoutEffect',
  'useMemo',
  'useState',
  'setTimeout',
  'setInterval',
  'then',
  'addEventListener',
])

const isHandler = (path: NodePath): boolean =>
  t.isJSXExpressionContainer(path.parent) &&
  t.isJSXAttribute(path.parentPath!.parent) &&
  /^on[A-Z]/.test(keyName(path.parentPath!.parent.name) ?? '')

/** Where the function stands, if that is a place in which no hook can work. */
function deadEnd(owner: NodePath<t.Function> | null): string | undefined {
  if (!owner) return 'at the top level of the module'
  if (t.isClassMethod(owner.node) || t.isClassProperty(owner.parent)) return 'in a class'
  const receiver = owner.listKey === 'arguments' ? calleeName(owner.parentPath) : undefined
  const name = nameOf(owner)
  if (isHookName(name) || isComponentName(name ?? '')) return undefined
  const uses = name === undefined ? undefined : owner.parentPath.scope.getBinding(name)
  if (isHandler(owner) || (uses && usesOf(uses).some(isHandler))) return 'in an event handler'
  return RUN_LATER.has(receiver ?? '') ? `in the callback of ${receiver}` : undefined
}

/** Whether a condition reads anything that can differ between two renders. */
function canChange(test: NodePath): boolean {
  return contains(test.node, node => {
    const binding = t.isIdentifier(node) ? test.scope.getBinding(node.name) : undefined
    return binding !== undefined && (!binding.constant || !binding.scope.path.isProgram())
  })
}

/** A guard on a prop is often harmless, since React lets a component go from no hooks at all to some. One on its own state is not. */
const followsOwnState = (test: NodePath | undefined): boolean =>
  test !== undefined &&
  contains(test.node, node => {
    const setter = t.isIdentifier(node) ? stateOf(test.scope.getBinding(node.name))?.setter : undefined
    return setter?.referenced === true && setter.scope.path === test.getFunctionParent()
  })

/** What makes the number of calls differ between renders, and whether that is certain to break the card. */
function instability(call: NodePath): { readonly where: string; readonly certain: boolean } | undefined {
  for (const step of stepsUp(call)) {
    const condition = conditionOf(step)
    if (condition && canChange(condition.test)) return { where: 'under a condition', certain: true }
    if (t.isLoop(step.parent) && step.key === 'body') return { where: 'in a loop', certain: false }
    const returns = exitsBefore(step).filter(statement => statement.isReturnStatement())
    const certain = returns.flatMap(stepsUp).some(guarded => followsOwnState(conditionOf(guarded)?.test))
    if (returns[0]) return { where: `after the early return of line ${returns[0].node.loc!.start.line}`, certain }
  }
  const owner = call.getFunctionParent()
  return owner?.listKey === 'arguments' && isPerItemCall(owner.parentPath)
    ? { where: 'once for each item of a list', certain: false }
    : undefined
}

function misplaced(call: Call, card: Card): Hit | undefined {
  const at = call.node.start!
  const callee = calleeName(call) ?? 'This function'
  const name = isHookName(callee) ? callee : `${callee}, which calls a hook,`
  const place = deadEnd(call.getFunctionParent())
  if (place) {
    const message = `${name} is called ${place}. A hook works only while a function component renders.`
    return {
      rule: 'hook-outside-component',
      at,
      message,
      fix: 'Call it at the top of the component, and use its result here.',
      uncertain: !card.runs(call),
    }
  }
  const cause = name === 'useContext' ? undefined : instability(call)
  if (!cause) return undefined
  const message = `${name} is called ${cause.where}. React throws when the number of hooks changes between renders.`
  const fix = 'Call it at the top of the component, before any return, or move this part into a component of its own.'
  const body = call.getFunctionParent()!.get('body')
  return { rule: 'conditional-hook', at, message, fix, uncertain: !(cause.certain && isHookName(callee) && card.runs(body)) }
}

function returnsNoList(factory: NodePath | undefined, module: Module): boolean {
  if (!factory?.isFunction()) return false
  const { body } = factory.node
  const returns = module.all('ReturnStatement').filter(statement => statement.getFunctionParent() === factory)
  const results = t.isExpression(body) ? [body] : returns.map(({ node }) => node.argument)
  const isSingle = (node?: t.Node | null): boolean =>
    t.isNumericLiteral(node) ||
    t.isBooleanLiteral(node) ||
    t.isNullLiteral(node) ||
    t.isObjectExpression(node) ||
    t.isFunction(node) ||
    t.isBinaryExpression(node) ||
    t.isJSX(node)
  return results.every(isSingle)
}

function pair(declarator: NodePath<t.VariableDeclarator>, module: Module, card: Card): Hit | undefined {
  const { id, init } = declarator.node
  const call = init && inner(declarator.get('init') as NodePath)
  if (!t.isArrayPattern(id) || !call || !isCall(call)) return undefined
  const hook = calleeName(call) ?? ''
  const [first, second] = id.elements.map(element => (element ? keyName(element) : undefined))
  // A memo may well hold a pair.
  const isSingle = hook === 'useMemo' ? returnsNoList(argumentsOf(call)[0], module) : ['useRef', 'useCallback'].includes(hook)
  const looksLikeState =
    hook === 'useMemo' &&
    second?.toLowerCase() === `set${first}`.toLowerCase() &&
    !contains(call.node.arguments[0] ?? id, t.isArrayExpression)
  if (!isSingle && !looksLikeState) return undefined
  const message = `${hook} returns one value, and not the pair ${sourceOf(module, id)}.`
  const fix = `For a value and its setter, call useState. Otherwise write const ${first ?? 'value'} = ${hook}(…).`
  return { rule: 'hook-pair', at: id.start!, message, fix, uncertain: !card.runs(call) }
}

export const hooks: Rule = (module, card) => [
  ...hookCalls(module).flatMap(call => misplaced(call, card) ?? []),
  ...module.all('VariableDeclarator').flatMap(declarator => pair(declarator, module, card) ?? []),
]
