// Compiles one top-level statement, or one closed piece of the statement that is being written. Both throw SourceError.
import { hash } from '../../utils/hash.ts'
import { DEFAULT_NAME, PIECE_PREFIX, type Fragment, type StableKind, type Unit } from '../../contract/program.ts'
import { declarationsAt, makesFunction, needsProps, stableKind, type Declaration } from './declarations.ts'
import { wrapInProxy, instrument } from './instrument.ts'
import { isLinking, readLinking, removeExport } from './moduleSyntax.ts'
import { Edits, emit, SourceError, TokenType as T } from './sucrase.ts'
import { Tokens } from './Tokens.ts'

export interface UnitContext {
  readonly jsx: boolean
  readonly isImported: (name: string) => boolean
}

export interface Compiled {
  readonly unit: Unit
  /** The components that it declares, and whether each has a prop with no default. */
  readonly components: ReadonlyArray<{ readonly name: string; readonly needsProps: boolean }>
}

export const EMPTY_UNIT: Unit = {
  id: '',
  code: '',
  uses: [],
  tags: [],
  inner: [],
  locals: [],
  sites: [],
  declares: [],
  shape: '',
  mutable: false,
  stable: {},
  work: 'functions',
  awaits: false,
  hoisted: false,
  imports: [],
  exports: {},
}

const DEFAULT_ALIAS = /^export\s+default\s+([\p{ID_Start}_$][\p{ID_Continue}$]*)\s*;?$/u
const NAMESPACE = /^\s*(?:namespace|module)\s+[\w$.]+\s*\{[^]*\b(?:const|let|var|function|class|enum)\s/

function workOf(tokens: Tokens, declarations: readonly Declaration[], declares: readonly string[]): Unit['work'] {
  const last = tokens.list.length - 1
  if (!tokens.some(0, last, index => tokens.type(index) !== T.semi && tokens.type(index) !== T.string)) return 'functions'
  if (declarations.length === 0)
    return declares.length > 0 && tokens.some(0, 2, index => tokens.type(index) === T._enum) ? 'values' : 'effects'
  if (declarations.every(declaration => makesFunction(tokens, declaration))) return 'functions'
  const calls = (index: number): boolean => tokens.functionDepth[index] === 0 && tokens.type(index) === T.parenL
  return tokens.some(0, last, calls) ? 'calls' : 'values'
}

/** The names that a statement adds to its module. A `var` does so from inside a block too. */
function topLevelNames(tokens: Tokens): string[] {
  const names = new Set<string>()
  tokens.list.forEach((token, index) => {
    if (tokens.functionDepth[index] !== 0) return
    if (token.scopeDepth === 0 && tokens.isDeclaration(index)) names.add(tokens.text(index))
    if (token.type === T._var) for (const name of declarationsAt(tokens, index).flatMap(found => found.names)) names.add(name)
  })
  return [...names]
}

function transformStatement(
  source: string,
  { jsx, isImported }: UnitContext,
): Compiled & { offsetOf(generated: number): number } {
  const { text, exported } = removeExport(source, isImported)
  if (NAMESPACE.test(text))
    throw new SourceError('A TypeScript namespace is not supported. Use a plain object.', text.search(/\S/))
  const id = hash(exported + text)
  const tokens = new Tokens(text, jsx)
  const edits = new Edits()
  const first = tokens.skipTypes(0)
  const declarations = declarationsAt(
    tokens,
    tokens.type(first) === T._async ? first + 1 : Math.min(first, tokens.list.length - 1),
  )
  const declares = topLevelNames(tokens)

  const stable: Record<string, StableKind> = {}
  const components: Array<Compiled['components'][number]> = []
  for (const declaration of declarations) {
    const kind = stableKind(tokens, declaration, exported === 'default')
    if (!kind) continue
    stable[declaration.name!] = kind
    if (kind !== 'context') components.push({ name: declaration.name!, needsProps: needsProps(tokens, declaration) })
    // A function declaration is hoisted, so the runtime gives it its proxy before any statement runs.
    if (declaration.form !== 'function') wrapInProxy(edits, declaration, 'define')
  }

  const { dynamicImports, ...findings } = instrument(tokens, edits, id, true)
  const { code, mappings } = emit(text, tokens.list, edits)
  const isTopLevel = (index: number): boolean => tokens.functionDepth[index] === 0
  const isVariable = (index: number): boolean => isTopLevel(index) && [T._let, T._var].includes(tokens.type(index)!)
  const unit: Unit = {
    ...findings,
    id,
    code,
    declares,
    shape: tokens.hash(0, tokens.list.length, name => declares.includes(name)),
    mutable: declares[0] !== DEFAULT_NAME && tokens.some(0, tokens.list.length, isVariable),
    stable,
    work: workOf(tokens, declarations, declares),
    awaits: tokens.some(0, tokens.list.length, index => isTopLevel(index) && tokens.text(index) === 'await'),
    hoisted: declarations[0]?.form === 'function',
    imports: dynamicImports,
    exports: exported === 'no' ? {} : Object.fromEntries(declares.map(name => [exported === 'default' ? 'default' : name, name])),
  }

  function offsetOf(generated: number): number {
    // An offset inside code that we added maps to the token that the code was attached to.
    const index = mappings.findLastIndex(
      (offset, at) => offset !== undefined && offset - (edits.prefixes.get(at)?.length ?? 0) <= generated,
    )
    return tokens.list[Math.max(index, 0)]!.start
  }
  return { unit, components, offsetOf }
}

export function compileStatement(source: string, context: UnitContext): Compiled {
  const alias = DEFAULT_ALIAS.exec(source)?.[1]
  if (!alias && !isLinking(source)) {
    const { unit, components } = transformStatement(source, context)
    return { unit, components }
  }
  const linking = alias ? { exports: { default: alias } } : readLinking(new Tokens(source, context.jsx))
  return { unit: { ...EMPTY_UNIT, id: hash(source), ...linking }, components: [] }
}

/** The offset in a statement's source of an offset in its code. A statement with no code is pointed into directly. */
export function sourceOffset(source: string, context: UnitContext, generated: number): number {
  return DEFAULT_ALIAS.test(source) || isLinking(source) ? generated : transformStatement(source, context).offsetOf(generated)
}

/** What a piece is a run of. `body` is the statements of the top-level function itself. */
export type PieceKind = 'children' | 'body' | 'block' | 'array' | 'object'

// A piece does not parse alone. It is compiled inside one of these wrappers, and the code between the two markers is kept.
const [FROM, TO] = [`${PIECE_PREFIX}from_`, `${PIECE_PREFIX}to_`]
const STATEMENTS = [`async function $wrapper(){${FROM};`, `;${TO}}`] as const
const WRAPPERS: Record<PieceKind, readonly [string, string]> = {
  children: [`async()=><>{${FROM}}`, `{${TO}}</>`],
  body: STATEMENTS,
  block: STATEMENTS,
  array: [`[${FROM},`, `${TO}]`],
  object: [`({${FROM},`, `${TO}})`],
}

/** The `,` or `;` between the first marker and the first item. Among JSX children, space and comments may come before it. */
const SEPARATOR = /^(?:\s|\/\*[^]*?\*\/|\/\/.*\n)*[,;]/

/** The source that replaces a piece, given its name. */
export const placeholder = (kind: PieceKind, name: string): string =>
  kind === 'children' ? `{${name}}` : kind === 'array' || kind === 'object' ? `${name},` : `${name};`

export function compilePiece(source: string, kind: PieceKind, jsx: boolean): Fragment {
  const [before, after] = WRAPPERS[kind]
  const text = before + source + after
  const id = hash(kind + text)
  const tokens = new Tokens(text, jsx)
  const edits = new Edits()
  const { dynamicImports: _, uses, ...findings } = instrument(tokens, edits, id, kind === 'body')
  const { code } = emit(text, tokens.list, edits)
  const between = code.slice(code.indexOf(FROM) + FROM.length, code.lastIndexOf(TO)).replace(SEPARATOR, '')
  return { ...findings, id, uses: uses.filter(name => name !== FROM && name !== TO), code: between.trimEnd().slice(0, -1) }
}
