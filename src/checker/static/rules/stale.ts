// Slow work whose result can overwrite that of a newer run.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import type { Rule } from '../card.ts'
import { type Module, usesOf } from '../module.ts'
import { wrapped } from '../reach.ts'
import {
  accessOn,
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
  mentions,
  stateOf,
} from '../tree.ts'

const SLOW = new Set(['bash', 'streamText', 'search', 'readFile', 'readBytes', 'readdir'])

function isSlow(call: Call): boolean {
  const callee = call.get('callee') as NodePath
  const imported = importOf(callee)
  return imported
    ? imported.from.startsWith('$dsh/') && SLOW.has(imported.name)
    : callee.isIdentifier({ name: 'fetch' }) && !bindingOf(callee)
}

/** The state that a call sets, if it is a setter's. */
function stateSetBy(call: Call): ReturnType<typeof stateOf> {
  const binding = bindingOf(call.get('callee') as NodePath)
  const state = stateOf(binding)
  return state?.setter === binding ? state : undefined
}

/** An effect with no dependencies runs once, and so does a function that only such an effect calls. */
function runsOnce(owner: NodePath, seen: readonly t.Node[] = []): boolean {
  if (seen.includes(owner.node)) return false
  const value = wrapped(owner)
  const parent = value.parentPath!
  const within = (path: NodePath): boolean => {
    const around = path.getFunctionParent()
    return !around || runsOnce(around, [...seen, owner.node])
  }
  if (isCall(parent) && /^use(?:Layout)?Effect$/.test(calleeName(parent) ?? '')) {
    const dependencies = argumentsOf(parent).map(inner)[1]?.node
    return t.isArrayExpression(dependencies) && dependencies.elements.length === 0
  }
  if (isCall(parent)) return (value.key === 'callee' || calleeName(parent) === 'then') && within(parent)
  const id = value.isFunctionDeclaration() ? value.node.id : t.isVariableDeclarator(value.parent) ? value.parent.id : undefined
  const binding = t.isIdentifier(id) ? parent.scope.getBinding(id.name) : undefined
  return binding !== undefined && usesOf(binding).every(use => use.key === 'callee' && within(use))
}

/** An abort signal, or a test of a ref or of a variable that outlives the run. */
function checksForNewerRun(owner: NodePath, module: Module): boolean {
  if (mentions(owner.node, 'signal')) return true
  const outlives = (test: NodePath): boolean =>
    contains(test.node, node => {
      if (t.isMemberExpression(node)) return lastName(node) === 'current'
      const binding = t.isIdentifier(node) ? test.scope.getBinding(node.name) : undefined
      return (
        binding !== undefined &&
        !binding.constant &&
        binding.constantViolations.some(write => write.getFunctionParent() !== owner || binding.scope.path !== owner)
      )
    })
  return module
    .all('IfStatement', 'LogicalExpression', 'ConditionalExpression')
    .filter(branch => branch.isDescendant(owner))
    .some(branch => outlives(branch.get(branch.isLogicalExpression() ? 'left' : 'test') as NodePath))
}

/** State that is set before the wait, and then disables a control or turns a second run away. */
function blocksSecondRun(setters: readonly Call[], owner: NodePath): boolean {
  const blocks = (use: NodePath): boolean => {
    const attribute = use.findParent(parent => parent.isJSXAttribute())?.node
    if (t.isJSXAttribute(attribute) && keyName(attribute.name) === 'disabled') return true
    const branch = use.find(step => step.key === 'test' && t.isIfStatement(step.parent))
    return Boolean(branch && (branch.isDescendant(owner) || contains(branch.parent, t.isReturnStatement)))
  }
  return setters.some(call => {
    const value = stateSetBy(call)?.value
    const [argument] = call.node.arguments
    return (
      value &&
      (t.isBooleanLiteral(argument) || t.isStringLiteral(argument) || t.isIdentifier(argument)) &&
      usesOf(value).some(blocks)
    )
  })
}

export const staleAsync: Rule = function* (module) {
  const calls = module.all('CallExpression')
  const seen = new Set<NodePath>()
  for (const slow of calls.filter(isSlow)) {
    const owner = slow.getFunctionParent()
    const waits = owner?.node.async || lastName(accessOn(slow)?.node ?? slow.node) === 'then'
    if (!owner || !waits || seen.has(owner)) continue
    seen.add(owner)
    const setters = calls.filter(call => stateSetBy(call) && call.isDescendant(owner))
    const before = setters.filter(call => call.node.end! < slow.node.start!)
    // An updater adds to what is there, and a constant is the same for every run.
    const overwrites = (call: Call): boolean =>
      call.node.end! > slow.node.start! &&
      (!t.isFunction(call.node.arguments[0]) || calleeName(slow) === 'streamText') &&
      !t.isLiteral(call.node.arguments[0])
    const passesSetter = calls.some(
      call =>
        call.isDescendant(owner) &&
        calleeName(call) === 'then' &&
        argumentsOf(call).some(argument => stateOf(bindingOf(argument))),
    )
    if (!setters.some(overwrites) && !passesSetter) continue
    if (runsOnce(owner) || checksForNewerRun(owner, module) || blocksSecondRun(before, owner)) continue
    const message = `This can start again while ${calleeName(slow)} is still running, and the older result may then land last.`
    const fix =
      'Abort the older run with an AbortController and pass its signal, or number the runs in a ref and drop a result that is not the newest.'
    yield { rule: 'stale-async', at: slow.node.start!, message, fix }
  }
}
