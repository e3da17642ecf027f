// One level of nesting in the scanned source (an open bracket, element or literal), and the rules for where a cut may fall.
import type { PieceKind } from '../transform/unit.ts'

export type NestingKind =
  | 'top'
  | 'block'
  | 'class'
  | 'paren'
  | 'array'
  | 'object'
  /** `{…}` among JSX children or attributes, and `${…}`. */
  | 'container'
  | 'tag'
  | 'children'
  | 'template'
  | 'string'
  | 'comment'

/** Never shown in part: a `select` picks its default when it mounts, and half a stylesheet means something else. */
const WHOLE_ELEMENTS = new Set([
  'select',
  'textarea',
  'option',
  'style',
  'script',
  'title',
  'video',
  'audio',
  'picture',
  'iframe',
])
/** Calls that may run with their last argument cut short, because it only returns markup. */
const RENDERING_CALLS = new Set(['map', 'flatMap', 'from', 'memo', 'forwardRef'])
const BRANCHES = new Set(['if', 'else', 'switch', 'case', 'default'])
const LOOPS = new Set(['for', 'while', 'do'])
const COMPONENT_HEAD = /^(?:export default |(?:export )?(?:function|class|const|let|var) [\p{Lu}\p{Lo}])/u
const DATA_HEAD = /^(?:export )?(?:const|let|var) /
const DECLARED_NAME = /^(?:export )?(?:default )?(?:function|class|const|let|var) ([^ ]+)/
const HEAD_LENGTH = 5

export class Nesting {
  /** The text that closes this level and all those around it, such as `</li>)}</ul>}`. */
  readonly suffix: string
  /** Conditionals that have had their `?` but not their `:`. */
  conditionals = 0
  /** The first tokens of the current statement. */
  head: string[] = []
  returning = false
  /** How many `=` the current statement has had. */
  assignments = 0
  /** The end of the last finished statement, child or element. */
  itemsEnd: number
  /** It holds more than comments. `{/* note *\/}` compiles to nothing, so it cannot be a piece. */
  hasContent = false
  /** A tag's name, and the depth of its type arguments. */
  name = ''
  angles = 0
  /** It is the `(…)` or `{…}` of a statement such as `if`, so a `/` after it starts a regular expression. */
  endsClause = false

  /** `cuttable`: code cut inside it only returns markup or lists data, so it is safe to run. `start` is just inside it. */
  constructor(
    readonly kind: NestingKind,
    readonly parent: Nesting | undefined,
    readonly start: number,
    readonly closer: string,
    public cuttable: boolean,
  ) {
    this.suffix = cuttable ? closer + (parent?.closing() ?? '') : ''
    this.itemsEnd = start
  }

  /** The text that closes everything, after a whole operand at this level. `a ? <b/>` needs `:null` first. */
  closing(): string {
    return ':null'.repeat(this.conditionals) + this.suffix
  }

  holdsStatements(): boolean {
    return this.kind === 'top' || this.kind === 'block' || this.kind === 'class'
  }

  startStatement(): void {
    this.head = []
    this.returning = false
    this.conditionals = 0
    this.assignments = 0
  }

  noteToken(token: string): void {
    this.hasContent = true
    if (this.head.length < HEAD_LENGTH) this.head.push(token)
    if (token === 'return') this.returning = !this.head.some(word => LOOPS.has(word))
  }

  /** The name that the current top-level statement declares. */
  declaredName(): string | undefined {
    return DECLARED_NAME.exec(this.head.join(' '))?.[1]
  }

  /** Whether an expression that starts here is part of what a component returns. */
  isRendered(): boolean {
    if (!this.cuttable) return false
    if (this.kind === 'top') return COMPONENT_HEAD.test(`${this.head.join(' ')} `)
    if (this.kind === 'block') return this.returning
    return this.kind === 'paren' || this.kind === 'container' || this.kind === 'children'
  }

  allowsElement(name: string): boolean {
    return this.isRendered() && !WHOLE_ELEMENTS.has(name)
  }

  allowsCall(callee: string): boolean {
    return RENDERING_CALLS.has(callee) && this.isRendered()
  }

  allowsBlock(afterArrow: boolean): boolean {
    if (this.kind === 'class') return this.cuttable && this.head.includes('render')
    if (this.isRendered()) return true
    return (
      this.kind === 'block' &&
      this.cuttable &&
      !afterArrow &&
      BRANCHES.has(this.head[0] ?? '') &&
      !this.head.some(word => LOOPS.has(word))
    )
  }

  /** Whether a literal that starts here is the whole value of a top-level variable. */
  allowsData(previous: string): boolean {
    return this.kind === 'top' && previous === '=' && this.assignments === 1 && DATA_HEAD.test(this.head.join(' '))
  }

  /** The kind of piece that its finished items make. Undefined if they cannot be compiled on their own. */
  pieceKind(): PieceKind | undefined {
    if (this.kind === 'array' || this.kind === 'object') return this.kind
    if (this.kind === 'children') return this.hasContent ? 'children' : undefined
    if (this.kind !== 'block' || this.parent?.head[0] === 'switch') return undefined
    let outer = this.parent
    while (outer?.kind === 'paren') outer = outer.parent
    return outer?.kind === 'top' ? 'body' : 'block'
  }
}
