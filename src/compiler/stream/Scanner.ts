// Reads a growing source once. It finds where top-level statements end, and the newest place where the rest can be cut and closed.
// It guesses where JavaScript is ambiguous, so what it finds is verified by compiling. It never throws.
import { Nesting, type NestingKind } from './Nesting.ts'
import * as lex from './lexemes.ts'

/** The text up to `at`, followed by `suffix`, is a whole module. */
export interface Cut {
  readonly at: number
  readonly suffix: string
  readonly nesting: Nesting
}

export class Scanner {
  /** Where each finished top-level statement ends. */
  readonly ends: number[] = []
  /** The newest cut in the statement after those. */
  cut: Cut | undefined
  readonly top = new Nesting('top', undefined, 0, '', true)

  private nesting = this.top
  private text = ''
  private at = 0
  private previous = ''
  private previousEnd = 0
  /** The previous token ended an operand, so that `/` divides and `<` compares. */
  private afterOperand = false
  private afterBlock = false
  private onNewLine = false

  constructor(private readonly jsx: boolean) {}

  /** `text` must extend the text of the call before. */
  advance(text: string): void {
    this.text = text
    // A step answers false when it needs more text.
    while (this.at < text.length && this.step());
  }

  /** The text so far, cut and closed, as one module. For tests and benchmarks: the compiler takes it statement by statement. */
  completed(): string {
    return this.cut ? this.text.slice(0, this.cut.at) + this.cut.suffix : this.text.slice(0, this.ends.at(-1) ?? 0)
  }

  private step(): boolean {
    switch (this.nesting.kind) {
      case 'children':
        return this.children()
      case 'tag':
        return this.tag()
      case 'template':
      case 'string':
      case 'comment':
        return this.literal()
      default:
        return this.code()
    }
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at
    return pattern.exec(this.text)?.[0] ?? ''
  }

  private push(kind: NestingKind, openerLength: number, closer: string, cuttable = false): true {
    this.at += openerLength
    this.nesting = new Nesting(kind, this.nesting, this.at, closer, cuttable)
    if (kind !== 'comment') this.setPrevious('(', false)
    return true
  }

  private pop(closerLength: number): Nesting {
    const closed = this.nesting
    this.at += closerLength
    this.nesting = closed.parent ?? closed
    if (closed.kind !== 'comment') this.setPrevious(closed.closer, true)
    return closed
  }

  private setPrevious(token: string, isOperand: boolean): void {
    this.previous = token
    this.previousEnd = this.at
    this.afterOperand = isOperand
    this.afterBlock = false
    this.onNewLine = false
  }

  private take(token: string, isOperand: boolean, length = token.length): true {
    this.nesting.noteToken(token)
    this.at += length
    this.setPrevious(token, isOperand)
    return true
  }

  private markCut(): void {
    this.cut = { at: this.at, suffix: this.nesting.closing(), nesting: this.nesting }
  }

  private endStatement(): void {
    const { nesting } = this
    if (nesting.head.length === 0) return
    nesting.startStatement()
    nesting.itemsEnd = this.previousEnd
    if (nesting !== this.top) return
    this.ends.push(this.previousEnd)
    this.cut = undefined
  }

  private code(): boolean {
    const space = this.match(lex.SPACE)
    this.onNewLine ||= space.includes('\n')
    this.at += space.length
    const char = this.text[this.at]
    if (char === undefined) return false
    const word = this.match(lex.WORD)
    if (word) return this.at + word.length < this.text.length && this.word(word)
    if (this.previous === ';' && this.nesting.holdsStatements()) this.endStatement()
    switch (char) {
      case '"':
      case "'":
      case '`':
        this.nesting.noteToken(char)
        return this.push(char === '`' ? 'template' : 'string', 1, char)
      case '(':
      case '[':
      case '{':
        return this.open(char)
      case ')':
      case ']':
      case '}':
        return this.close(char)
      case ';':
        this.take(char, false)
        if (this.nesting.holdsStatements() && !lex.COMPOUND_HEADS.has(this.nesting.head[0]!)) this.endStatement()
        return true
      case ',':
        this.take(char, false)
        if (this.nesting.cuttable && (this.nesting.kind === 'array' || this.nesting.kind === 'object')) {
          this.nesting.itemsEnd = this.at
          this.markCut()
        }
        return true
      default:
        return this.at + 1 < this.text.length && this.operator(char)
    }
  }

  private word(word: string): true {
    const isProperty = this.previous === '.' || this.previous === '?.'
    if (!isProperty && this.nesting.holdsStatements() && this.startsStatement(word)) this.endStatement()
    const isOperand = isProperty || (word === 'const' && this.previous === 'as') || !lex.OPERAND_FOLLOWS.has(word)
    this.take(isProperty ? '.' : word, isOperand, word.length)
    this.previous = word
    return true
  }

  private startsStatement(word: string): boolean {
    if (lex.CONTINUATIONS.has(word) || (word === 'while' && this.nesting.head[0] === 'do')) return false
    if (this.previous === ';' || this.afterBlock) return true
    if (!this.onNewLine) return false
    // The line before may end in a type, as in `let a: Array<1>`. That `>` is no operator, so a statement can follow.
    return (
      this.afterOperand ||
      (lex.STATEMENT_HEADS.has(word) && (this.previous.endsWith('>') || this.previous === 'void') && this.previous !== '=>')
    )
  }

  private open(char: string): true {
    const { nesting, previous, afterOperand } = this
    if (char === '(') {
      const isCondition = !afterOperand && lex.CONDITION_HEADS.has(previous)
      const isCall = afterOperand || previous === '?.' || previous === '>'
      if (afterOperand) this.forbidCutsInData()
      // In `memo<Props>(` the token before the bracket is `>`. At the top level, such a call is taken to be `memo`.
      const callee = previous === '>' && nesting === this.top ? 'memo' : previous
      const cuttable = isCall ? nesting.allowsCall(callee) : !isCondition && nesting.isRendered()
      nesting.noteToken(char)
      this.push('paren', 1, ')', cuttable)
      this.nesting.endsClause = isCondition
      return true
    }
    const isBlock = char === '{' && this.startsBlock()
    const kind = char === '[' ? 'array' : !isBlock ? 'object' : nesting.head.includes('class') ? 'class' : 'block'
    const cuttable = isBlock ? nesting.allowsBlock(previous === '=>') : nesting.allowsData(previous)
    nesting.noteToken(char)
    this.push(kind, 1, char === '[' ? ']' : '}', cuttable)
    this.nesting.endsClause = isBlock && previous !== '=>' && nesting.holdsStatements() && lex.endsWithBlock(nesting.head)
    return true
  }

  private startsBlock(): boolean {
    const { nesting, previous } = this
    if (this.afterOperand || lex.BLOCK_FOLLOWS.has(previous) || (previous.endsWith('>') && nesting.kind !== 'container'))
      return true
    return (
      nesting.holdsStatements() &&
      (nesting.head.length === 0 || (previous === ':' && ['case', 'default'].includes(nesting.head[0]!)))
    )
  }

  /** An array or object with a call in it is not cut any further, because every cut would run the call again. */
  private forbidCutsInData(): void {
    let outermost = this.nesting
    while (outermost.parent && outermost.parent !== this.top) outermost = outermost.parent
    if (outermost.kind === 'array' || outermost.kind === 'object') outermost.cuttable = false
  }

  private close(char: string): true {
    if (this.nesting.closer !== char) return this.take(char, true)
    const closed = this.pop(1)
    const { nesting } = this
    if (closed.endsClause) {
      this.afterOperand = false
      this.afterBlock = closed.kind !== 'paren'
      if (this.afterBlock && nesting === this.top && !lex.COMPOUND_HEADS.has(nesting.head[0]!)) this.endStatement()
    } else if (nesting.kind === 'children') {
      nesting.hasContent ||= closed.hasContent
      this.endChild()
    } else if (closed.cuttable && (closed.kind === 'array' || closed.kind === 'object')) this.markCut()
    return true
  }

  private operator(char: string): boolean {
    if (char === '/' && this.startComment()) return true
    if (char === '/' && !this.afterOperand) {
      const regex = this.match(lex.REGEX)
      if (regex) return this.take(regex, true)
      if (!this.text.includes('\n', this.at)) return false
    }
    if (char === '<' && this.jsx && !this.afterOperand && !lex.isTypeStatement(this.top.head)) {
      if (this.match(lex.UNDECIDED_ANGLE)) return false
      if (!this.match(lex.TYPE_PARAMETERS) && this.match(lex.TAG_START)) return this.openTag()
    }
    const operator = this.match(lex.OPERATOR) || char
    if (this.at + operator.length === this.text.length) return false
    if (operator === '?' && !this.match(lex.OPTIONAL_MARK)) this.nesting.conditionals++
    else if (operator === ':' && this.nesting.conditionals > 0) this.nesting.conditionals--
    else if (operator === '=') this.nesting.assignments++
    const isPostfix = this.afterOperand && !this.onNewLine && (operator === '!' || operator === '++' || operator === '--')
    return this.take(operator, isPostfix)
  }

  private startComment(): boolean {
    const next = this.text[this.at + 1]
    return (next === '/' || next === '*') && this.push('comment', 2, next === '/' ? '\n' : '*/')
  }

  /** A string, a template or a comment. Any of them may be long, so the scan goes on from where it stopped. */
  private literal(): boolean {
    const { kind, closer, parent } = this.nesting
    const body = this.match(lex.literalBody(closer, parent?.kind === 'tag'))
    this.at += body.length
    if (kind === 'comment') this.onNewLine ||= closer === '\n' || body.includes('\n')
    if (this.text.startsWith(closer, this.at)) this.pop(closer.length)
    else if (kind === 'template' && this.text.startsWith('${', this.at)) this.push('container', 2, '}')
    else if (kind === 'string' && this.text[this.at] === '\n') this.pop(1)
    else return body !== ''
    return true
  }

  private openTag(): boolean {
    const opener = this.match(lex.TAG_OPENER)
    if (this.at + opener.length === this.text.length) return false
    this.nesting.noteToken('<>')
    this.push('tag', opener.length, '>')
    this.nesting.name = opener.slice(1).trim()
    return true
  }

  private tag(): boolean {
    const { nesting } = this
    this.at += this.match(lex.ATTRIBUTE_TEXT).length
    const char = this.text[this.at]
    if (char === undefined) return false
    if (char === '"' || char === "'") return this.push('string', 1, char)
    if (char === '{') return this.push('container', 1, '}')
    if (char === '/') {
      if (this.match(lex.UNDECIDED_SLASH)) return false
      if (this.startComment()) return true
      const end = this.match(lex.SELF_CLOSER)
      if (end) return this.endElement(end.length)
    } else if (char === '<') {
      if (this.text[this.at - 1] === '=') return this.openTag()
      nesting.angles++
    } else if (nesting.angles > 0) nesting.angles -= this.text[this.at - 1] === '=' ? 0 : 1
    else {
      this.pop(0)
      this.push('children', 1, `</${nesting.name}>`, this.nesting.allowsElement(nesting.name))
      if (this.nesting.cuttable) this.markCut()
      return true
    }
    this.at++
    return true
  }

  private children(): boolean {
    const text = this.match(lex.JSX_TEXT)
    const char = this.text[this.at + text.length]
    const whole = char === undefined ? text.replace(lex.HALF_CHARACTER, '') : text
    this.at += whole.length
    if (this.nesting.cuttable && whole.trim()) this.markCut()
    if (char === undefined) return false
    if (char === '{') return this.push('container', 1, '}', this.nesting.cuttable)
    if (!this.match(lex.CLOSING_TAG_START)) return this.openTag()
    const end = this.text.indexOf('>', this.at)
    return end !== -1 && this.endElement(end + 1 - this.at)
  }

  private endElement(closerLength: number): true {
    this.pop(closerLength)
    if (this.nesting.kind === 'children') {
      this.nesting.hasContent = true
      this.endChild()
    } else if (this.nesting.isRendered()) this.markCut()
    return true
  }

  private endChild(): void {
    this.nesting.itemsEnd = this.at
    if (this.nesting.cuttable) this.markCut()
  }
}
