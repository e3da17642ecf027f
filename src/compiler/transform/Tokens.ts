// A parsed text, and the questions that the compiler asks of its tokens.
import { hash } from '../../utils/hash.ts'
import { IdentifierRole, isDeclaration, isObjectShorthandDeclaration, parse, TokenType as T, type Token } from './sucrase.ts'

const OPENERS = new Set([T.parenL, T.braceL, T.dollarBraceL, T.bracketL])
const CLOSERS = new Set([T.parenR, T.braceR, T.bracketR])
const SHORTHANDS = new Set<IdentifierRole | null>([
  IdentifierRole.Access,
  IdentifierRole.ObjectShorthand,
  IdentifierRole.ExportAccess,
])

export class Tokens {
  readonly list: Token[]
  /** How many functions are around each token. Parameters are inside theirs. */
  readonly functionDepth: Int32Array
  /** For an opening bracket, the index of the one that closes it. */
  readonly closer: Int32Array
  /** Where the function that ends before an index starts. */
  readonly functionEndingAt = new Map<number, number>()

  constructor(
    readonly source: string,
    jsx: boolean,
  ) {
    const { tokens, scopes } = parse(source, jsx)
    this.list = tokens
    // The last scope is the file's. A named function expression has two that end together.
    for (const scope of scopes.slice(0, -1))
      if (scope.isFunctionScope) this.functionEndingAt.set(scope.endTokenIndex, scope.startTokenIndex)
    this.functionDepth = new Int32Array(tokens.length + 1)
    for (const [end, start] of this.functionEndingAt) {
      this.functionDepth[start]!++
      this.functionDepth[end]!--
    }
    this.closer = new Int32Array(tokens.length)
    const open: number[] = []
    for (let index = 0; index < tokens.length; index++) {
      if (index > 0) this.functionDepth[index]! += this.functionDepth[index - 1]!
      const { type } = tokens[index]!
      if (OPENERS.has(type)) open.push(index)
      else if (CLOSERS.has(type)) this.closer[open.pop() ?? 0] = index
    }
  }

  type(index: number): T | undefined {
    return this.list[index]?.type
  }

  text(index: number): string {
    const token = this.list[index]
    return token ? this.source.slice(token.start, token.end) : ''
  }

  /** The first token from `index` on that is not part of a type. */
  skipTypes(index: number): number {
    while (this.list[index]?.isType) index++
    return index
  }

  /** The next token at the same depth of brackets. */
  next(index: number): number {
    return (this.closer[index] || index) + 1
  }

  isUse(index: number): boolean {
    const token = this.list[index]
    if (!token || token.isType || !SHORTHANDS.has(token.identifierRole)) return false
    return token.type === T.name || token.type === T.jsxName
  }

  isDeclaration(index: number): boolean {
    const token = this.list[index]!
    return !token.isType && isDeclaration(token)
  }

  some(from: number, to: number, test: (index: number) => boolean): boolean {
    for (let index = from; index < to; index++) if (!this.list[index]!.isType && test(index)) return true
    return false
  }

  /**
   * A hash of a range that formatting does not change. The variables that `renames` picks are numbered in order of appearance,
   * so these two are equal:
   *   f((x: number) => [x, 'a'],);
   *   g(y => [y, "a"])
   */
  hash(from: number, to: number, renames: (name: string) => boolean): string {
    const numbers = new Map<string, number>()
    let text = ''
    for (let index = from; index < to; index++) {
      if (this.isOptional(index)) continue
      const token = this.list[index]!
      const word = this.text(index)
      // In `{ a }`, the name is a key too.
      const isVariable =
        token.identifierRole === IdentifierRole.Access || (isDeclaration(token) && !isObjectShorthandDeclaration(token))
      if (isVariable && renames(word)) text += `#${numbers.get(word) ?? numbers.set(word, numbers.size).get(word)} `
      else text += token.type === T.string ? `"${word.slice(1, -1)} ` : `${word} `
    }
    return hash(text)
  }

  /** A type, a semicolon, a trailing comma, or a bracket around an arrow function's parameters. */
  private isOptional(index: number): boolean {
    const { type, isType } = this.list[index]!
    if (isType || type === T.semi) return true
    if (type === T.comma) return CLOSERS.has(this.type(index + 1)!)
    if (type === T.parenR) return this.type(this.skipTypes(index + 1)) === T.arrow
    return type === T.parenL && this.type(this.skipTypes(this.next(index))) === T.arrow
  }

  /** The names declared in a range, in order. */
  declared(from: number, to: number): string[] {
    const names: string[] = []
    for (let index = from; index < to; index++) if (this.isDeclaration(index)) names.push(this.text(index))
    return names
  }
}
