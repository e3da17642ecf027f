// Finds declarations among tokens, and tells which of them are components or contexts.
import { DEFAULT_NAME, type StableKind } from '../../contract/program.ts'
import { TokenType as T } from './sucrase.ts'
import type { Tokens } from './Tokens.ts'

/** A function, a class, or one declarator of a variable statement. Indexes are of tokens, and `end` is past the last. */
export interface Declaration {
  readonly form: 'function' | 'class' | 'variable'
  readonly names: readonly string[]
  readonly start: number
  /** Where its value starts. Equal to `end` when it has none. */
  readonly value: number
  readonly end: number
  /** Its name, unless it destructures. */
  readonly name?: string
}

export const isHookName = (name: string): boolean => /^use[A-Z0-9]/.test(name)
export const isComponentName = (name: string): boolean => name === DEFAULT_NAME || /^[\p{Lu}\p{Lo}]/u.test(name)

function declarators(tokens: Tokens, keyword: number): Declaration[] {
  const found: Declaration[] = []
  for (let start = keyword + 1; ;) {
    const afterPattern = tokens.next(start)
    const equals = tokens.skipTypes(afterPattern)
    const valueEnd = tokens.type(equals) === T.eq ? tokens.list[equals]!.rhsEndIndex : null
    const end = valueEnd ?? equals
    const name = afterPattern === start + 1 ? tokens.text(start) : undefined
    found.push({
      form: 'variable',
      names: tokens.declared(start, afterPattern),
      start,
      value: valueEnd ? equals + 1 : end,
      end,
      name,
    })
    if (tokens.type(end) !== T.comma) return found
    start = end + 1
  }
}

/** The declarations of the statement whose keyword is at `index`. None if it is not such a keyword. */
export function declarationsAt(tokens: Tokens, index: number): Declaration[] {
  const token = tokens.list[index]!
  if (token.isType) return []
  if (token.type === T._const || token.type === T._let || token.type === T._var) {
    return tokens.type(index + 1) === T._enum ? [] : declarators(tokens, index)
  }
  if (token.type !== T._function && token.type !== T._class) return []
  const start = tokens.type(index - 1) === T._async ? index - 1 : index
  const nameAt = tokens.type(index + 1) === T.star ? index + 2 : index + 1
  const isExpression = token.isExpression || tokens.functionDepth[nameAt] !== tokens.functionDepth[index]
  if (isExpression || !tokens.list[nameAt] || !tokens.isDeclaration(nameAt)) return []
  let body = nameAt
  while (body < tokens.list.length && (tokens.type(body) !== T.braceL || tokens.list[body]!.isType)) body = tokens.next(body)
  const name = tokens.text(nameAt)
  return [
    { form: token.type === T._class ? 'class' : 'function', names: [name], name, start, value: start, end: tokens.next(body) },
  ]
}

/** The name that a value starts by calling, with or without `React.` before it. */
function callee(tokens: Tokens, value: number): string {
  const name = tokens.type(value + 1) === T.dot ? value + 2 : value
  return tokens.type(tokens.skipTypes(name + 1)) === T.parenL ? tokens.text(name) : ''
}

const isWrapped = (tokens: Tokens, value: number): boolean => ['memo', 'forwardRef'].includes(callee(tokens, value))

/** Whether evaluating the declaration only makes a function or a class. */
export function makesFunction(tokens: Tokens, { form, value, end }: Declaration): boolean {
  if (form !== 'variable') return true
  const first = tokens.skipTypes(tokens.type(value) === T._async ? value + 1 : value)
  if (tokens.type(first) === T._function) return tokens.functionEndingAt.has(end)
  return tokens.type(first) === T._class || isWrapped(tokens, value) || (tokens.functionEndingAt.get(end) ?? Infinity) <= first
}

/** What kind of proxy a declaration needs, if any. A function is a component by React's rule: capitalised, with JSX or hooks. */
export function stableKind(tokens: Tokens, declaration: Declaration, isDefault = false): StableKind | undefined {
  const { name, value, end } = declaration
  if (!name || value === end) return undefined
  if (callee(tokens, value) === 'createContext') return 'context'
  if (!(isDefault || isComponentName(name)) || !makesFunction(tokens, declaration)) return undefined
  if (tokens.type(value) === T._class) {
    const { source, list } = tokens
    return /^[^{]*\bextends\s+(\w+\.)?(Pure)?Component\b/.test(source.slice(list[value]!.start, list[end - 1]!.end))
      ? 'class'
      : undefined
  }
  const isComponentCode = (index: number): boolean =>
    tokens.type(index) === T.jsxTagStart ||
    (tokens.type(index) === T.name && (isHookName(tokens.text(index)) || tokens.text(index) === 'createElement'))
  return isDefault || isWrapped(tokens, value) || tokens.some(value, end, isComponentCode) ? 'function' : undefined
}

/** Whether a component has a prop with no default, so that it is unlikely to be the root. */
export function needsProps(tokens: Tokens, { value, end }: Declaration): boolean {
  if (tokens.type(value) === T._class)
    return tokens.some(value, end, index => tokens.text(index) === 'props' && tokens.type(index + 1) === T.dot)
  let first = value
  while (first < end && (tokens.functionDepth[first] === 0 || tokens.list[first]!.isType)) first++
  if (tokens.type(first + 1) === T.arrow) return true
  while (first < end && tokens.type(first) !== T.parenL) first++
  return tokens.some(
    first,
    tokens.closer[first] ?? first,
    index => tokens.isDeclaration(index) && tokens.type(index + 1) !== T.eq,
  )
}
