// One open bracket, element or literal of a source that is being scanned, and the rules for where a cut may fall.
import type { PieceKind } from '../transform/unit.ts'

export type FrameKind =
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

/** Their content is read once, when they mount, or means something else when half of it is there. */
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
/** Calls that may run with their last argument cut short: they only draw. */
const DRAWING_CALLS = new Set(['map', 'flatMap', 'from', 'memo', 'forwardRef'])
const BRANCHES = new Set(['if', 'else', 'switch', 'case', 'default'])
const LOOPS = new Set(['for', 'while', 'do'])
const COMPONENT_HEAD = /^(?:export default |(?:export )?(?:function|class|const|let|var) [\p{Lu}\p{Lo}])/u
const DATA_HEAD = /^(?:export )?(?:const|let|var) /
const DECLARED_NAME = /^(?:export )?(?:default )?(?:function|class|const|let|var) ([^ ]+)/
const HEAD_LENGTH = 5

export class Frame {
  /** The text that closes this frame and all those around it. */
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
  /** A container that is not only a comment, or children that are not only such containers. */
  hasContent = false
  /** A tag's name, and the depth of its type arguments. */
  name = ''
  angles = 0
  /** The condition or the body of a statement: no operator can follow it. */
  endsClause = false

  /** `live`: cutting inside it leaves code that only draws, or only lists data. `start` is just inside it. */
  constructor(
    readonly kind: FrameKind,
    readonly parent: Frame | undefined,
    readonly start: number,
    readonly closer: string,
    public live: boolean,
  ) {
    this.suffix = live ? closer + (parent?.closing() ?? '') : ''
    this.itemsEnd = start
  }

  /** The text that closes everything, after a whole operand in this frame. */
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

  /** Whether an expression that starts here is on its way to what a component returns. */
  draws(): boolean {
    if (!this.live) return false
    if (this.kind === 'top') return COMPONENT_HEAD.test(`${this.head.join(' ')} `)
    if (this.kind === 'block') return this.returning
    return this.kind === 'paren' || this.kind === 'container' || this.kind === 'children'
  }

  allowsElement(name: string): boolean {
    return this.draws() && !WHOLE_ELEMENTS.has(name)
  }

  allowsCall(callee: string): boolean {
    return DRAWING_CALLS.has(callee) && this.draws()
  }

  allowsBlock(afterArrow: boolean): boolean {
    if (this.kind === 'class') return this.live && this.head.includes('render')
    if (this.draws()) return true
    return (
      this.kind === 'block' &&
      this.live &&
      !afterArrow &&
      BRANCHES.has(this.head[0] ?? '') &&
      !this.head.some(word => LOOPS.has(word))
    )
  }

  /** Whether a literal that starts here is the whole value of a top-level variable. */
  allowsData(previous: string): boolean {
    return this.kind === 'top' && previous === '=' && this.assignments === 1 && DATA_HEAD.test(this.head.join(' '))
  }

  /** How its finished items can be compiled apart from it. */
  pieceKind(): PieceKind | undefined {
    if (this.kind === 'array' || this.kind === 'object') return this.kind
    if (this.kind === 'children') return this.hasContent ? 'children' : undefined
    if (this.kind !== 'block' || this.parent?.head[0] === 'switch') return undefined
    let outer = this.parent
    while (outer?.kind === 'paren') outer = outer.parent
    return outer?.kind === 'top' ? 'body' : 'block'
  }
}
