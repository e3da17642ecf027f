// Whether a piece of code is sure to run when the card first renders. Only then does a fault in it prove the card broken.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import { hasItems, truthAtFirst } from './initial.ts'
import { usesOf } from './module.ts'
import { calleeName, isCall, isHostTag, isMember, objectOf, outer, tagOf } from './tree.ts'

const CALLS_AT_ONCE = new Set(['useMemo', 'useState', 'useEffect', 'useLayoutEffect'])
const CALLS_PER_ITEM = new Set(['map', 'flatMap', 'forEach', 'filter', 'find', 'some', 'every'])
const STANDS_FOR = new Set(['memo', 'forwardRef', 'useCallback'])

export const isPerItemCall = (call: NodePath): boolean => CALLS_PER_ITEM.has(calleeName(call) ?? '')

/** A function, with any `memo`, `forwardRef` or `useCallback` around it. */
export function wrapped(path: NodePath): NodePath {
  const value = outer(path)
  const wraps = value.listKey === 'arguments' && value.key === 0 && STANDS_FOR.has(calleeName(value.parentPath!) ?? '')
  return wraps ? wrapped(value.parentPath!) : value
}

/** The condition that decides whether `path` runs once its parent does, and the value that it needs. */
export function conditionOf(path: NodePath): { readonly test: NodePath; readonly needs?: boolean } | undefined {
  const parent = path.parentPath!
  if ((parent.isIfStatement() || parent.isConditionalExpression()) && path.key !== 'test')
    return { test: parent.get('test') as NodePath, needs: path.key === 'consequent' }
  if (parent.isLogicalExpression() && path.key === 'right')
    return { test: parent.get('left'), needs: { '&&': true, '||': false, '??': undefined }[parent.node.operator] }
  if (parent.isSwitchCase()) return { test: parent.parentPath.get('discriminant') as NodePath }
  return undefined
}

/** The `return`, `throw`, `break` and `continue` statements by which the code before `path`, in its block, can skip it. */
export function exitsBefore(path: NodePath): NodePath[] {
  if (!path.isStatement() || !path.inList || path.parentPath.isProgram()) return []
  const { exits, ends } = exitsOfBlock(path)
  return exits.slice(ends[path.key as number])
}

/** The exits of a block's statements, from the last statement to the first. `ends` has where each statement's own end in that list. */
interface BlockExits {
  readonly exits: NodePath[]
  readonly ends: number[]
}

/** Each block is read once, or asking about each of its statements would take quadratic time. */
const blocks = new WeakMap<object, BlockExits>()

function exitsOfBlock(statement: NodePath): BlockExits {
  let block = blocks.get(statement.container!)
  if (block) return block
  const siblings = statement.parentPath!.get(statement.listKey!) as NodePath[]
  blocks.set(statement.container!, (block = { exits: [], ends: siblings.map(() => 0) }))
  for (const sibling of siblings.toReversed()) {
    for (const exit of exitsIn(sibling)) block.exits.push(exit)
    block.ends[sibling.key as number] = block.exits.length
  }
  return block
}

function exitsIn(statement: NodePath): NodePath[] {
  if (statement.isCompletionStatement()) return [statement]
  if (t.isDeclaration(statement.node) || t.isExpressionStatement(statement.node)) return []
  const found: NodePath[] = []
  statement.traverse({
    Function: path => path.skip(),
    CompletionStatement(path) {
      const target = path.findParent(parent => parent.isLoop() || (parent.isSwitchStatement() && path.isBreakStatement()))
      const staysInside =
        (path.isBreakStatement() || path.isContinueStatement()) && target && target.node.start! >= statement.node.start!
      if (!staysInside) found.push(path)
    },
  })
  return found
}

/** `path` and what is around it, up to but without the function or the module that holds it. */
export function stepsUp(path: NodePath): NodePath[] {
  const steps = [path]
  for (let step = path.parentPath; step && !step.isFunction() && !step.isProgram(); step = step.parentPath) steps.push(step)
  return steps
}

function isRuledOut(exit: NodePath): boolean {
  return stepsUp(exit).some(step => {
    const condition = conditionOf(step)
    return condition?.needs !== undefined && truthAtFirst(condition.test) === !condition.needs
  })
}

function followsFromParent(step: NodePath): boolean {
  const condition = conditionOf(step)
  if (condition) return condition.needs !== undefined && truthAtFirst(condition.test) === condition.needs
  const { key, parent, parentPath } = step
  if (t.isForOfStatement(parent) && key === 'body') return hasItems(parentPath!.get('right') as NodePath)
  if (t.isLoop(parent)) return key !== 'body' && key !== 'update'
  if (t.isTryStatement(parent)) return key === 'finalizer' || !parent.handler
  if (t.isOptionalCallExpression(parent) || t.isOptionalMemberExpression(parent)) return key === 'callee' || key === 'object'
  if (t.isAssignmentPattern(parent) || t.isClassProperty(parent)) return false
  if (t.isAssignmentExpression(parent) && ['||=', '&&=', '??='].includes(parent.operator)) return key === 'left'
  return exitsBefore(step).every(isRuledOut)
}

export interface Reach {
  readonly runs: (path: NodePath) => boolean
}

/** `usesOfExport` gives where other modules use an export of the module that holds `path`, or `root` for the card's root. */
export function createReach(usesOfExport: (path: NodePath, name: string) => readonly NodePath[] | 'root'): Reach {
  const called = new Map<t.Node, boolean>()

  function runs(path: NodePath): boolean {
    const owner = path.getFunctionParent()
    return stepsUp(path).every(followsFromParent) && (!owner || isCalled(owner))
  }

  function isCalled(owner: NodePath<t.Function>): boolean {
    if (!called.has(owner.node)) {
      // A function that only its own calls reach is not called.
      called.set(owner.node, false)
      const { node } = owner
      const ofClass = t.isClassMethod(node) && (node.kind === 'constructor' || t.isIdentifier(node.key, { name: 'render' }))
      // A fault in an async function is a rejection, which leaves the card on screen.
      called.set(node, !node.async && !node.generator && isInvoked(ofClass ? owner.parentPath.parentPath! : owner))
    }
    return called.get(owner.node)!
  }

  function isExportInvoked(path: NodePath, name: string): boolean {
    const uses = usesOfExport(path, name)
    return uses === 'root' || uses.some(use => !use.parentPath!.isExportSpecifier() && isInvoked(use))
  }

  const aliases = new Set<t.Node>()

  function isNameInvoked(declaration: NodePath, id: t.Node | null | undefined): boolean {
    const binding = t.isIdentifier(id) ? declaration.parentPath!.scope.getBinding(id.name) : undefined
    if (!binding?.constant || aliases.has(binding.identifier)) return false
    aliases.add(binding.identifier)
    const invoked = usesOf(binding).some(use =>
      use.isExportNamedDeclaration() ? isExportInvoked(use, binding.identifier.name) : !use.isDeclaration() && isInvoked(use),
    )
    aliases.delete(binding.identifier)
    return invoked
  }

  /** Whether the function or class that `path` stands for is called, or rendered. */
  function isInvoked(path: NodePath): boolean {
    const value = wrapped(path)
    const parent = value.parentPath!
    if (parent.isExportDefaultDeclaration()) return isExportInvoked(value, 'default')
    if (parent.isExportSpecifier()) return isExportInvoked(value, (parent.node.exported as t.Identifier).name)
    if (value.isFunctionDeclaration() || value.isClassDeclaration()) return isNameInvoked(value, value.node.id)
    if (parent.isVariableDeclarator()) return isNameInvoked(parent, parent.node.id)
    if (t.isJSXOpeningElement(value.parent)) return isMounted(value.parentPath!.parentPath!)
    const call = value.parentPath!
    if (!isCall(call)) return false
    if (value.key === 'callee') return runs(call)
    if (value.key !== 0) return false
    const callee = call.get('callee') as NodePath
    const perItem = isPerItemCall(call) && isMember(callee) && hasItems(objectOf(callee))
    return (perItem || CALLS_AT_ONCE.has(calleeName(call) ?? '')) && runs(call)
  }

  /** A component may drop its children, and an element kept in a variable or a prop may never be drawn. */
  function isMounted(element: NodePath): boolean {
    const passes = (step: NodePath): boolean => {
      if (step.isJSXElement()) return isHostTag(tagOf(step)) || /(?:Fragment|Provider)$/.test(tagOf(step))
      const { node } = step
      return (
        t.isJSXFragment(node) ||
        t.isJSXExpressionContainer(node) ||
        t.isConditional(node) ||
        t.isLogicalExpression(node) ||
        t.isStatement(node)
      )
    }
    return element.getFunctionParent() !== null && stepsUp(element).slice(1).every(passes) && runs(element)
  }

  return { runs }
}
