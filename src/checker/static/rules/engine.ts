// What parses and compiles, and is then refused by the browser's engine.
import * as t from '@babel/types'
import type { Rule } from '../card.ts'
import { usesOf } from '../module.ts'

/** Syntax that browsers have, and the oldest Node that runs the checker does not. */
const NEWER_REGEX = /\(\?-?[ims]|\(\?<(\w+)>.*\(\?<\1>/

function regexProblem({ pattern, flags }: t.RegExpLiteral): string | undefined {
  try {
    return void new RegExp(pattern, flags)
  } catch (error) {
    return NEWER_REGEX.test(pattern) ? undefined : (error as Error).message.split(': ').at(-1)
  }
}

export const lateSyntax: Rule = function* (module) {
  for (const { node } of module.all('RegExpLiteral')) {
    const problem = regexProblem(node)
    const fix = 'Put a backslash before a bracket or sign that stands for itself.'
    if (problem) yield { rule: 'syntax', at: node.start!, message: `This regular expression is invalid: ${problem}.`, fix }
  }
  for (const { node, parentPath } of module.all('SequenceExpression')) {
    if (
      node.extra?.parenthesized ||
      !t.isJSXAttribute(parentPath.parent) ||
      node.expressions.slice(1).every(part => t.isIdentifier(part))
    )
      continue
    const message = "An attribute's braces hold one expression, and a comma starts another."
    yield { rule: 'syntax', at: node.expressions[1]!.start!, message, fix: 'Make them one object, array or call.' }
  }
}

/** A use inside a nested function may well come after the declaration has run. */
export const earlyUses: Rule = function* (module, card) {
  for (const declarator of module.all('VariableDeclarator')) {
    const owner = declarator.getFunctionParent()
    if (!owner || t.isVariableDeclaration(declarator.parent, { kind: 'var' })) continue
    for (const name of Object.keys(t.getBindingIdentifiers(declarator.node))) {
      const binding = declarator.scope.getBinding(name)
      const early =
        binding && usesOf(binding).find(use => use.node.start! < declarator.node.start! && use.getFunctionParent() === owner)
      if (!early) continue
      const message = `${name} is read before its declaration on line ${declarator.node.loc!.start.line} has run.`
      yield {
        rule: 'used-too-early',
        at: early.node.start!,
        message,
        fix: 'Move the declaration above this line.',
        uncertain: !card.runs(early),
      }
    }
  }
}
