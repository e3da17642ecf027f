// What an expression is on the first render, where the source alone says so.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import { argumentsOf, bindingOf, calleeName, isCall, isMember, objectOf, stateOf, valueOf } from './tree.ts'

const MOST_STEPS = 8

/** The expression that gives the first value, looking through constants and `useState`. */
function firstValue(path: NodePath, steps = MOST_STEPS): NodePath {
  const value = valueOf(path)
  const binding = bindingOf(value)
  const state = stateOf(binding)
  return steps > 0 && state?.initial && state.value === binding ? firstValue(state.initial, steps - 1) : value
}

function literalAtFirst(path: NodePath): { readonly value: unknown } | undefined {
  const { node } = firstValue(path)
  if (t.isNullLiteral(node)) return { value: null }
  return t.isStringLiteral(node) || t.isNumericLiteral(node) || t.isBooleanLiteral(node) ? { value: node.value } : undefined
}

/** Undefined when the source does not tell. */
export function truthAtFirst(test: NodePath, steps = MOST_STEPS): boolean | undefined {
  const path = firstValue(test)
  const literal = literalAtFirst(path)
  if (literal) return Boolean(literal.value)
  if (steps === 0) return undefined
  if (path.isUnaryExpression({ operator: '!' })) {
    const truth = truthAtFirst(path.get('argument'), steps - 1)
    return truth === undefined ? undefined : !truth
  }
  if (!path.isBinaryExpression() || !['===', '!=='].includes(path.node.operator)) return undefined
  const left = literalAtFirst(path.get('left'))
  const right = literalAtFirst(path.get('right'))
  return left && right ? (left.value === right.value) === (path.node.operator === '===') : undefined
}

/** Whether a list is sure to have an item on the first render. */
export function hasItems(list: NodePath, steps = MOST_STEPS): boolean {
  const path = firstValue(list)
  if (path.isArrayExpression()) return path.node.elements.some(item => t.isExpression(item))
  if (path.isObjectExpression()) return path.node.properties.some(item => t.isObjectProperty(item))
  if (steps === 0 || !isCall(path)) return false
  const callee = path.get('callee') as NodePath
  if (!isMember(callee)) return false
  const [argument] = argumentsOf(path)
  if (objectOf(callee).isIdentifier({ name: 'Object' })) return argument !== undefined && hasItems(argument, steps - 1)
  return ['map', 'sort', 'toSorted', 'reverse'].includes(calleeName(path) ?? '') && hasItems(objectOf(callee), steps - 1)
}
