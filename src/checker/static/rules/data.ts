// Data that is read before it is there, or taken on trust.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import type { Rule } from '../card.ts'
import { quoted } from '../lines.ts'
import { type Module, sourceOf, usesOf } from '../module.ts'
import { conditionOf, exitsBefore, isPerItemCall, stepsUp } from '../reach.ts'
import {
  accessOn,
  argumentsOf,
  attributeText,
  attributeValue,
  bindingOf,
  calleeName,
  contains,
  hasAttribute,
  importOf,
  inner,
  isCall,
  isMember,
  keyName,
  lastName,
  mentions,
  objectOf,
  outer,
  stateOf,
  tagOf,
  valueOf,
} from '../tree.ts'

/** The list whose first or last item `path` reads. */
function listAtEnd(path: NodePath, module: Module): NodePath | undefined {
  if (isCall(path)) {
    const callee = path.get('callee') as NodePath
    const index = path.node.arguments[0]
    return isMember(callee) && calleeName(path) === 'at' && index && ['0', '-1'].includes(sourceOf(module, index))
      ? objectOf(callee)
      : undefined
  }
  if (!isMember(path) || !path.node.computed) return undefined
  const index = sourceOf(module, path.node.property).replaceAll(' ', '')
  return index === '0' || index === `${sourceOf(module, path.node.object)}.length-1` ? objectOf(path) : undefined
}

const KEEPS_EMPTY = new Set(['map', 'filter', 'slice', 'sort', 'toSorted', 'reverse', 'toReversed'])

/** The names through which a list comes from loaded data: state that starts empty, or an awaited result. */
function loadedThrough(list: NodePath, names: readonly string[] = []): readonly string[] | undefined {
  if (list.isAwaitExpression()) return names
  if (isMember(list)) return list.node.computed ? undefined : loadedThrough(objectOf(list), names)
  if (isCall(list))
    return KEEPS_EMPTY.has(calleeName(list) ?? '') ? loadedThrough(inner(list.get('callee') as NodePath), names) : undefined
  const binding = bindingOf(list)
  if (!binding?.constant || !binding.path.isVariableDeclarator() || names.includes(binding.identifier.name)) return undefined
  const through = [...names, binding.identifier.name]
  const state = stateOf(binding)
  if (state) return state.initial && isEmptyList(inner(state.initial).node) ? through : undefined
  return binding.path.node.init ? loadedThrough(inner(binding.path.get('init') as NodePath), through) : undefined
}

const isEmptyList = (node: t.Node): boolean => t.isArrayExpression(node) && node.elements.length === 0

/** Every condition and list that decides whether `path` runs, in its own function and in those around it. */
function guardsOf(path: NodePath): NodePath[] {
  return path.getAncestry().flatMap(step => {
    if (!step.parentPath) return []
    const exits = exitsBefore(step).flatMap(stepsUp)
    const tests = [step, ...exits].flatMap(guarded => conditionOf(guarded)?.test ?? [])
    if (step.key === 'body' && step.parentPath.isLoop())
      return [...tests, step.parentPath.get(t.isForXStatement(step.parent) ? 'right' : 'test') as NodePath]
    return step.listKey === 'arguments' && isPerItemCall(step.parentPath) ? [step.parentPath.get('callee') as NodePath] : tests
  })
}

function isGuarded(path: NodePath, names: readonly string[]): boolean {
  const speaksOfList = (node: t.Node): boolean => names.some(name => mentions(node, name))
  const viaConstant = (guard: NodePath): boolean =>
    contains(guard.node, node => {
      const declared = t.isIdentifier(node) ? guard.scope.getBinding(node.name)?.path.node : undefined
      return t.isVariableDeclarator(declared) && Boolean(declared.init) && speaksOfList(declared.init!)
    })
  return guardsOf(path).some(guard => guard.node && (speaksOfList(guard.node) || viaConstant(guard)))
}

const needsValue = (path: NodePath): boolean => {
  const { parent, key } = outer(path)
  const access = accessOn(path)?.node
  if (access) return !access.optional
  return key === 'init' && t.isVariableDeclarator(parent) && t.isPattern(parent.id)
}

export const unguardedIndex: Rule = function* (module) {
  for (const item of module.all('MemberExpression', 'CallExpression')) {
    const list = listAtEnd(item, module)
    const names = list && loadedThrough(list)
    if (!names || isGuarded(item, names)) continue
    const { parent, scope } = outer(item)
    const alias = t.isVariableDeclarator(parent) && t.isIdentifier(parent.id) ? scope.getBinding(parent.id.name) : undefined
    const unguardedUse = (use: NodePath): boolean => needsValue(use) && !isGuarded(use, [...names, alias!.identifier.name])
    if (!needsValue(item) && !(alias && usesOf(alias).some(unguardedUse))) continue
    const message = `${quoted(sourceOf(module, item.node))} is undefined while the list is empty, and reading from it then throws.`
    yield {
      rule: 'unguarded-index',
      at: item.node.start!,
      message,
      fix: 'Check the length first and show an empty state, or read it with ?.',
    }
  }
}

const readsField = (node: t.Node | undefined, field: string): boolean =>
  t.isMemberExpression(node) && lastName(node) === field && /^(?:target|currentTarget)$/.test(lastName(node.object) ?? '')

function convertsField(node: t.Node): boolean {
  if (t.isUnaryExpression(node)) return node.operator === '+' && readsField(node.argument, 'value')
  if (!t.isCallExpression(node)) return readsField(node, 'valueAsNumber')
  return /^(?:Number|parseFloat|parseInt)$/.test(lastName(node.callee) ?? '') && readsField(node.arguments[0], 'value')
}

export const numberInput: Rule = function* (module) {
  const conversions = module
    .all('CallExpression', 'UnaryExpression', 'MemberExpression')
    .filter(({ node }) => convertsField(node))
  for (const field of module.all('JSXElement')) {
    if (!/^input$/i.test(tagOf(field)) || attributeText(field, 'type') !== 'number' || !hasAttribute(field, 'value')) continue
    const handler = attributeValue(field, 'onChange') ?? attributeValue(field, 'onInput')
    const storedAsItIs = (path: NodePath): boolean => {
      const way = path.getAncestry()
      const inHandler = way.slice(
        0,
        Math.max(
          0,
          way.findIndex(step => step.node === handler?.node),
        ),
      )
      return (
        inHandler.some(step => /^(?:set|update|on[A-Z]|dispatch)/.test(calleeName(step) ?? '')) && !inHandler.some(conditionOf)
      )
    }
    const conversion = conversions.find(storedAsItIs)
    if (!conversion) continue
    const message =
      'The text of a number field goes into state as a number, so the field cannot be emptied, or start with a minus sign.'
    yield {
      rule: 'number-input',
      at: conversion.node.start!,
      message,
      fix: 'Keep e.target.value in state as text, and convert it where it is used.',
    }
  }
}

/** Whether `exitCode` is read from this value. Undefined when the value is handed on, out of sight. */
function readsExitCode(value: NodePath): boolean | undefined {
  const { parentPath, parent, key } = outer(value)
  if (t.isAwaitExpression(parent)) return readsExitCode(parentPath!)
  if (t.isExpressionStatement(parent) || t.isUnaryExpression(parent)) return false
  if (t.isVariableDeclarator(parent) && key === 'init') return patternReadsExitCode(parentPath!.get('id') as NodePath)
  const access = accessOn(value)
  if (!access) return undefined
  const name = lastName(access.node)
  const call = access.parentPath
  if (!isCall(call) || !['then', 'catch', 'finally'].includes(name ?? '')) return name === 'exitCode'
  if (name !== 'then') return readsExitCode(call)
  const callback = argumentsOf(call).map(argument => valueOf(argument))[0]
  if (!callback?.isFunction()) return undefined
  const [parameter] = callback.get('params') as NodePath[]
  return parameter ? patternReadsExitCode(parameter) : false
}

function patternReadsExitCode(pattern: NodePath): boolean | undefined {
  const { node } = pattern
  if (t.isObjectPattern(node))
    return node.properties.some(property => t.isRestElement(property) || keyName(property.key) === 'exitCode')
  const binding = bindingOf(pattern)
  const answers = binding ? usesOf(binding).map(readsExitCode) : [undefined]
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false)
}

export const exitCodes: Rule = function* (module, card) {
  for (const call of module.all('CallExpression')) {
    const callee = importOf(call.get('callee'))
    if (callee?.from !== '$dsh/exec' || callee.name !== 'bash') continue
    if (readsExitCode(call) ?? Array.from(card.modules.values()).some(({ program }) => mentions(program.node, 'exitCode')))
      continue
    const message = 'A command that fails still resolves, and nothing here looks at exitCode, so a failure shows as empty output.'
    yield {
      rule: 'ignored-exit-code',
      at: call.node.start!,
      message,
      fix: 'Show stderr when exitCode !== 0, and say so when timedOut is true.',
    }
  }
}
