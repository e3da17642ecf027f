// A file that is being written: its finished statements, each compiled once, and the open one.
import type { Fragment } from '../../contract/program.ts'
import { Module, type Statement } from '../Module.ts'
import { SourceError } from '../transform/sucrase.ts'
import type { Compiled } from '../transform/unit.ts'
import { OpenStatement } from './OpenStatement.ts'
import { Scanner } from './Scanner.ts'

const LEADING_TRIVIA = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y

export class Draft {
  /** The statements written so far. */
  readonly written: Module
  /** What runs: `written`, plus, in a rewrite, the old statements that it has not replaced yet. */
  module: Module
  private readonly scanner: Scanner
  private text = ''
  private endsSeen = 0
  private closedEnd = 0
  private statement: OpenStatement | undefined
  /** The open statement is not compiled until it closes, because nothing on screen would use it. */
  private skipsOpen = false

  /** `before` is the complete version that this one is written over. */
  constructor(
    path: string,
    private readonly isEntry: boolean,
    private readonly before: Module | undefined,
    private readonly onPiece: (piece: Fragment) => void,
  ) {
    this.written = new Module(path)
    this.module = before ?? this.written
    this.scanner = new Scanner(this.written.context.jsx)
  }

  get open(): Compiled | undefined {
    return this.skipsOpen ? undefined : this.statement?.compiled
  }

  /** The root to show. A rewrite keeps the old one until it names its own. */
  root(): string | undefined {
    const named = this.written.exports.get('default') ?? this.open?.unit.exports.default
    return named ?? this.before?.root() ?? this.written.likelyRoot(this.open)
  }

  /** False if `text` does not extend the text before it. */
  advance(text: string): boolean {
    if (text.slice(0, this.text.length) !== this.text) return false
    this.text = text
    this.scanner.advance(text)
    if (this.scanner.ends.length > this.endsSeen) this.closeStatements()
    this.compileOpen()
    return true
  }

  private closeStatements(): void {
    const count = this.written.statements.length
    // If the scanner guessed an end wrongly, the text up to it does not compile. It is tried again with the next end.
    for (const end of this.scanner.ends.slice(this.endsSeen)) {
      try {
        this.written.append(this.text.slice(this.closedEnd, end), this.closedEnd, this.before)
        this.closedEnd = end
        this.statement = undefined
        this.skipsOpen = false
      } catch (error) {
        if (!(error instanceof SourceError)) throw error
      }
    }
    this.endsSeen = this.scanner.ends.length
    if (this.before && this.written.statements.length > count) this.module = overlay(this.written, this.before)
  }

  private compileOpen(): void {
    const { cut, top, ends } = this.scanner
    if (!cut || this.skipsOpen || this.closedEnd !== (ends.at(-1) ?? 0)) return
    const name = top.declaredName() ?? ''
    const isWanted = this.module.used.has(name) || top.head[0] === 'export'
    const isData = cut.nesting.kind === 'array' || cut.nesting.kind === 'object'
    // In a rewrite, the old array or object stays in use until the new one is whole.
    this.skipsOpen = isData ? !isWanted || this.module.declared.has(name) : !isWanted && !this.isEntry
    if (this.skipsOpen) return
    if (!this.statement) {
      LEADING_TRIVIA.lastIndex = this.closedEnd
      LEADING_TRIVIA.test(this.text)
      this.statement = new OpenStatement(LEADING_TRIVIA.lastIndex, this.written.context, this.onPiece)
    }
    this.statement.update(this.text, cut)
    const { compiled } = this.statement
    if (!compiled) return
    const isComponent = compiled.components.length > 0
    const mayBeRoot =
      compiled.components.some(found => !found.needsProps) || this.written.outranks(compiled) || name === this.before?.root()
    this.skipsOpen = isComponent ? !isWanted && !mayBeRoot : this.module.declared.has(name)
  }
}

/** The module in the middle of a rewrite: the new statements, and the old ones that the rewrite may still come to. */
function overlay(written: Module, before: Module): Module {
  const isReplaced = ({ unit, source }: Statement): boolean =>
    written.has(source) || unit.declares.some(name => written.declared.has(name))
  const reached = before.statements.findLastIndex(isReplaced)
  const module = new Module(written.path)
  // An old `rows.push(…)` has no name to be replaced by. It is dropped once the rewrite has passed its place.
  const old = before.statements.filter(
    (statement, index) => !isReplaced(statement) && (statement.unit.work !== 'effects' || index > reached),
  )
  // Of two imports of one name the later counts, so the old ones go first.
  const isImport = ({ unit }: Statement): boolean => unit.code === ''
  for (const statement of [...old.filter(isImport), ...written.statements, ...old.filter(found => !isImport(found))])
    module.add(statement)
  return module
}
