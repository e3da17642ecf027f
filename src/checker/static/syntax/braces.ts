// Which brace was left open, when the source ends too early.
import * as t from '@babel/types'
import { Lines } from '../lines.ts'
import { parseText } from './babel.ts'

/** Once the source is closed, the innermost block that ends further left than it began has taken the brace of the one around it. */
export function unclosedBrace(text: string): number | undefined {
  const closed = `${text}\n}`
  const parsed = parseText(closed)
  if ('fatal' in parsed) return undefined
  const lines = new Lines(closed)
  const indentOf = (line: number): number => lines.textOf(line).search(/\S/)
  let innermost: number | undefined
  t.traverseFast(parsed.tree, node => {
    if (!t.isBlockStatement(node) && !t.isObjectExpression(node) && !t.isClassBody(node) && !t.isSwitchStatement(node)) return
    const { start, end } = node.loc!
    const closesLeft = indentOf(end.line) === end.column - 1 && indentOf(end.line) < indentOf(start.line)
    if (closesLeft || node.end === closed.length) innermost = node.start!
  })
  return innermost
}
