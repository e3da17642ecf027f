// Reads a growing source once. It finds where top-level statements end, and the newest place where the rest can be cut and closed.
// It guesses where JavaScript is ambiguous, so what it finds is verified by compiling. It never throws.
import { Frame, type FrameKind } from './Frame.ts'
import * as lex from './lexemes.ts'

/** The text up to `at`, followed by `suffix`, is a whole module. */
export interface Cut {
  readonly at: number
  readonly suffix: string
  readonly frame: Frame
}

export class Scanner {
  /** Where each finished top-level statement ends. */
  readonly ends: number[] = []
  /** The newest cut in the statement after those. */
  cut: Cut | undefined
  readonly top = new Frame('top', undefined, 0, '', true)

  private frame = this.top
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

  /** The text so far as one whole module. The compiler takes the same text in parts. */
  completed(): string {
    return this.cut ? this.text.slice(0, this.cut.at) + this.cut.suffix : this.text.slice(0, this.ends.at(-1) ?? 0)
  }

  private step(): boolean {
    switch (this.frame.kind) {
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

  private push(kind: FrameKind, openerLength: number, closer: string, live = false): true {
    this.at += openerLength
    this.frame = new Frame(kind, this.frame, this.at, closer, live)
    if (kind !== 'comment') this.setPrevious('(', false)
    return true
  }

  private pop(closerLength: number): Frame {
    const closed = this.frame
    this.at += closerLength
    this.frame = closed.parent ?? closed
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
    this.frame.noteToken(token)
    this.at += length
    this.setPrevious(token, isOperand)
    return true
  }

  private markCut(): void {
    this.cut = { at: this.at, suffix: this.frame.closing(), frame: this.frame }
  }

  private endStatement(): void {
    const { frame } = this
    if (frame.head.length === 0) return
    frame.startStatement()
    frame.itemsEnd = this.previousEnd
    if (frame !== this.top) return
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
    if (this.previous === ';' && this.frame.holdsStatements()) this.endStatement()
    switch (char) {
      case '"':
      case "'":
      case '`':
        this.frame.noteToken(char)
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
        if (this.frame.holdsStatements() && !lex.COMPOUND_HEADS.has(this.frame.head[0]!)) this.endStatement()
        return true
      case ',':
        this.take(char, false)
        if (this.frame.live && (this.frame.kind === 'array' || this.frame.kind === 'object')) {
          this.frame.itemsEnd = this.at
          this.markCut()
        }
        return true
      default:
        return this.at + 1 < this.text.length && this.operator(char)
    }
  }

  private word(word: string): true {
    const isProperty = this.previous === '.' || this.previous === '?.'
    if (!isProperty && this.frame.holdsStatements() && this.startsStatement(word)) this.endStatement()
    const isOperand = isProperty || (word === 'const' && this.previous === 'as') || !lex.OPERAND_FOLLOWS.has(word)
    this.take(isProperty ? '.' : word, isOperand, word.length)
    this.previous = word
    return true
  }

  private startsStatement(word: string): boolean {
    if (lex.CONTINUATIONS.has(word) || (word === 'while' && this.frame.head[0] === 'do')) return false
    if (this.previous === ';' || this.afterBlock) return true
    if (!this.onNewLine) return false
    // A line may end in a type, whose `>` is no operator.
    return (
      this.afterOperand ||
      (lex.STATEMENT_HEADS.has(word) && (this.previous.endsWith('>') || this.previous === 'void') && this.previous !== '=>')
    )
  }

  private open(char: string): true {
    const { frame, previous, afterOperand } = this
    if (char === '(') {
      const isCondition = !afterOperand && lex.CONDITION_HEADS.has(previous)
      const isCall = afterOperand || previous === '?.' || previous === '>'
      if (afterOperand) this.withholdData()
      // In `memo<Props>(`, the callee is further back.
      const callee = previous === '>' && frame === this.top ? 'memo' : previous
      const live = isCall ? frame.allowsCall(callee) : !isCondition && frame.draws()
      frame.noteToken(char)
      this.push('paren', 1, ')', live)
      this.frame.endsClause = isCondition
      return true
    }
    const isBlock = char === '{' && this.startsBlock()
    const kind = char === '[' ? 'array' : !isBlock ? 'object' : frame.head.includes('class') ? 'class' : 'block'
    const live = isBlock ? frame.allowsBlock(previous === '=>') : frame.allowsData(previous)
    frame.noteToken(char)
    this.push(kind, 1, char === '[' ? ']' : '}', live)
    this.frame.endsClause = isBlock && previous !== '=>' && frame.holdsStatements() && lex.endsWithBlock(frame.head)
    return true
  }

  private startsBlock(): boolean {
    const { frame, previous } = this
    if (this.afterOperand || lex.BLOCK_FOLLOWS.has(previous) || (previous.endsWith('>') && frame.kind !== 'container'))
      return true
    return (
      frame.holdsStatements() && (frame.head.length === 0 || (previous === ':' && ['case', 'default'].includes(frame.head[0]!)))
    )
  }

  /** Data with a call in it waits for its end: each cut would make the call again. */
  private withholdData(): void {
    let outermost = this.frame
    while (outermost.parent && outermost.parent !== this.top) outermost = outermost.parent
    if (outermost.kind === 'array' || outermost.kind === 'object') outermost.live = false
  }

  private close(char: string): true {
    if (this.frame.closer !== char) return this.take(char, true)
    const closed = this.pop(1)
    const { frame } = this
    if (closed.endsClause) {
      this.afterOperand = false
      this.afterBlock = closed.kind !== 'paren'
      if (this.afterBlock && frame === this.top && !lex.COMPOUND_HEADS.has(frame.head[0]!)) this.endStatement()
    } else if (frame.kind === 'children') {
      frame.hasContent ||= closed.hasContent
      this.endChild()
    } else if (closed.live && (closed.kind === 'array' || closed.kind === 'object')) this.markCut()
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
    if (operator === '?' && !this.match(lex.OPTIONAL_MARK)) this.frame.conditionals++
    else if (operator === ':' && this.frame.conditionals > 0) this.frame.conditionals--
    else if (operator === '=') this.frame.assignments++
    const isPostfix = this.afterOperand && !this.onNewLine && (operator === '!' || operator === '++' || operator === '--')
    return this.take(operator, isPostfix)
  }

  private startComment(): boolean {
    const next = this.text[this.at + 1]
    return (next === '/' || next === '*') && this.push('comment', 2, next === '/' ? '\n' : '*/')
  }

  /** A string, a template or a comment. Any of them may be long, so the scan goes on from where it stopped. */
  private literal(): boolean {
    const { kind, closer, parent } = this.frame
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
    this.frame.noteToken('<>')
    this.push('tag', opener.length, '>')
    this.frame.name = opener.slice(1).trim()
    return true
  }

  private tag(): boolean {
    const { frame } = this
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
      frame.angles++
    } else if (frame.angles > 0) frame.angles -= this.text[this.at - 1] === '=' ? 0 : 1
    else {
      this.pop(0)
      this.push('children', 1, `</${frame.name}>`, this.frame.allowsElement(frame.name))
      if (this.frame.live) this.markCut()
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
    if (this.frame.live && whole.trim()) this.markCut()
    if (char === undefined) return false
    if (char === '{') return this.push('container', 1, '}', this.frame.live)
    if (!this.match(lex.CLOSING_TAG_START)) return this.openTag()
    const end = this.text.indexOf('>', this.at)
    return end !== -1 && this.endElement(end + 1 - this.at)
  }

  private endElement(closerLength: number): true {
    this.pop(closerLength)
    if (this.frame.kind === 'children') {
      this.frame.hasContent = true
      this.endChild()
    } else if (this.frame.draws()) this.markCut()
    return true
  }

  private endChild(): void {
    this.frame.itemsEnd = this.at
    if (this.frame.live) this.markCut()
  }
}
