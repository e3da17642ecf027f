// Sucrase's parser and transformer, taken apart so that one parse serves both analysis and output. Only this file imports them.
// oxlint-disable-next-line typescript/triple-slash-reference -- ambient modules cannot be imported
/// <reference path="./internals.d.ts" />
import type { Options } from 'sucrase'
import { parse as parseFile, type File } from 'sucrase/dist/parser/index.js'
import { nextToken, type Token } from 'sucrase/dist/parser/tokenizer/index.js'
import { TokenType } from 'sucrase/dist/parser/tokenizer/types.js'
import * as baseModule from 'sucrase/dist/parser/traverser/base.js'
import { parseStatement } from 'sucrase/dist/parser/traverser/statement.js'
import TokenProcessorModule from 'sucrase/dist/TokenProcessor.js'
import RootTransformerModule from 'sucrase/dist/transformers/RootTransformer.js'
import { LIMITS } from '../../contract/limits.ts'
import { HELPERS } from '../../contract/program.ts'

export { IdentifierRole, isDeclaration, isObjectShorthandDeclaration, type Token } from 'sucrase/dist/parser/tokenizer/index.js'
export { TokenType }

// These are CommonJS files: Node gives their whole `exports` as the default, and Vite gives its `default`.
const defaultOf = <A>(module: A): A => (module as { default?: A }).default ?? module
const base = defaultOf(baseModule)
const TokenProcessor = defaultOf(TokenProcessorModule)
const RootTransformer = defaultOf(RootTransformerModule)

/** Source that cannot be compiled. `at` is an offset in the text that was given. */
export class SourceError extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message)
  }
}

type ParserError = Error & { pos?: number }

const TOO_DEEP = 'The code is nested too deeply'

/** How an engine says that its stack is full. Firefox has an error of its own. */
const isStackOverflow = (error: unknown): boolean => error instanceof RangeError || (error as Error).name === 'InternalError'

function depthChange(tokens: readonly Token[], index: number): number {
  const typeAt = (distance: number): TokenType | undefined => tokens[index + distance]?.type
  switch (typeAt(0)) {
    case TokenType.parenL:
    case TokenType.bracketL:
    case TokenType.braceL:
    case TokenType.dollarBraceL:
      return 1
    case TokenType.parenR:
    case TokenType.bracketR:
    case TokenType.braceR:
      return -1
    case TokenType.jsxTagStart:
      return typeAt(1) === TokenType.slash ? -1 : 1
    case TokenType.jsxTagEnd:
      return typeAt(-1) === TokenType.slash && typeAt(-2) !== TokenType.jsxTagStart ? -1 : 0
    default:
      return 0
  }
}

/** The error for the first bracket or element that is past the limit. Such code may compile, and then overflow the frame's stack. */
function overLimit(tokens: readonly Token[]): SourceError | undefined {
  let depth = 0
  const token = tokens.find((_, index) => (depth += depthChange(tokens, index)) > LIMITS.nesting)
  const message = `${TOO_DEEP}: over ${LIMITS.nesting} levels of brackets and elements. Make it flatter, or build it from data.`
  return token && new SourceError(message, token.start)
}

/** A long chain of operators or arrows fills the stack with no brackets at all. */
const overflowAt = (at: number): SourceError => new SourceError(`${TOO_DEEP}. Split it into several statements.`, at)

/** For an error of the parse that has just ended. */
function toSourceError(error: unknown): SourceError {
  if (isStackOverflow(error)) return overLimit(base.state.tokens) ?? overflowAt(base.state.start)
  const { message, pos } = error as ParserError
  return new SourceError(message.replace(/ \(\d+:\d+\)$/, ''), pos ?? 0)
}

export function parse(text: string, jsx: boolean): File {
  let file: File
  try {
    file = parseFile(text, jsx, true, false)
  } catch (error) {
    throw toSourceError(error)
  }
  const tooDeep = overLimit(file.tokens)
  if (tooDeep) throw tooDeep
  return file
}

const TAG_NAME = /<\s*\/?\s*([^\s<>/{]*)/y

/** Sucrase does not match closing tags, and reports a missing one many lines too late. This finds the real place first. */
function checkTags(text: string, tokens: readonly Token[]): void {
  const open: string[] = []
  tokens.forEach(({ type, start }, index) => {
    const follows = (distance: number, other: TokenType): boolean => tokens[index - distance]?.type === other
    if (type === TokenType.jsxTagEnd && follows(1, TokenType.slash) && !follows(2, TokenType.jsxTagStart)) open.pop()
    if (type !== TokenType.jsxTagStart) return
    TAG_NAME.lastIndex = start
    const name = TAG_NAME.exec(text)?.[1] ?? ''
    if (tokens[index + 1]?.type !== TokenType.slash) return void open.push(name)
    const expected = open.pop() ?? name
    if (expected !== name) throw new SourceError(`Expected the closing tag </${expected}>, but found </${name}>.`, start)
  })
}

/** Where each top-level statement starts and ends. */
export function statementRanges(text: string, jsx: boolean): Array<readonly [number, number]> {
  base.initParser(text, jsx, true, false)
  const { state } = base
  // The parser backtracks. For `(a: T) => { a +* 2 }` it fails at `*`, tries `(a: T)` as an expression, and reports the `:`.
  // The error that lies furthest into the text is the real one.
  let furthest: ParserError | undefined
  const noteError = (): void => {
    const error: ParserError | null = state.error
    if (error && (error.pos ?? 0) > (furthest?.pos ?? -1)) furthest = error
  }
  const restore = state.restoreFromSnapshot.bind(state)
  state.restoreFromSnapshot = snapshot => {
    noteError()
    restore(snapshot)
  }

  const ranges: Array<readonly [number, number]> = []
  try {
    nextToken()
    while (state.type !== TokenType.eof) {
      const start = state.start
      parseStatement(true)
      ranges.push([start, state.tokens.at(-1)?.end ?? start])
    }
  } catch (error) {
    throw toSourceError(state.error ?? error)
  }
  checkTags(text, state.tokens)
  if (!state.error) return ranges
  noteError()
  throw toSourceError(furthest)
}

/** Changes to the output, by token index. */
export class Edits {
  readonly prefixes = new Map<number, string>()
  readonly suffixes = new Map<number, string>()
  readonly replacements = new Map<number, string>()

  /** Edits nest: make the outer one first. */
  before(index: number, code: string): void {
    this.prefixes.set(index, (this.prefixes.get(index) ?? '') + code)
  }

  after(index: number, code: string): void {
    this.suffixes.set(index, code + (this.suffixes.get(index) ?? ''))
  }
}

interface Writer {
  currentIndex(): number
  appendCode(code: string): void
  copyToken(): void
  replaceToken(code: string): void
  finish(): Output
}

// Sucrase calls two private methods before and after it writes each token. Overriding them adds our edits in the same pass.
class EditingWriter extends (TokenProcessor as unknown as new (...args: unknown[]) => Writer) {
  constructor(
    text: string,
    tokens: Token[],
    private readonly edits: Edits,
  ) {
    super(text, tokens, false, true)
  }

  appendTokenPrefix(): void {
    const code = this.edits.prefixes.get(this.currentIndex())
    if (code) this.appendCode(code)
  }

  appendTokenSuffix(): void {
    const code = this.edits.suffixes.get(this.currentIndex())
    if (code) this.appendCode(code)
  }

  override copyToken(): void {
    const code = this.edits.replacements.get(this.currentIndex())
    if (code) this.replaceToken(code)
    else super.copyToken()
  }
}

const OPTIONS: Options = {
  transforms: ['typescript', 'jsx'],
  disableESTransforms: true,
  keepUnusedImports: true,
  production: true,
  jsxPragma: `${HELPERS}.h`,
  jsxFragmentPragma: `${HELPERS}.Fragment`,
}

export interface Output {
  readonly code: string
  /** The offset in `code` of each token. */
  readonly mappings: ReadonlyArray<number | undefined>
}

export function emit(text: string, tokens: Token[], edits: Edits): Output {
  const tokenProcessor = new EditingWriter(text, tokens, edits)
  const nameManager = { claimFreeName: (name: string): string => HELPERS + name }
  const context = { tokenProcessor, nameManager, importProcessor: null }
  try {
    new RootTransformer(context as never, OPTIONS.transforms, false, OPTIONS).processBalancedCode()
    return tokenProcessor.finish()
  } catch (error) {
    const at = tokens[tokenProcessor.currentIndex()]?.start ?? 0
    throw isStackOverflow(error) ? overflowAt(at) : new SourceError((error as Error).message, at)
  }
}
