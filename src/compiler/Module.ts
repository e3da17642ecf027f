// The finished statements of one file, and what they add up to: its names, its imports and its likeliest root.
import { hash } from '../utils/hash.ts'
import { DEFAULT_NAME, type Import } from '../contract/program.ts'
import { SourceError, statementRanges } from './transform/sucrase.ts'
import { compileStatement, type Compiled, type UnitContext } from './transform/unit.ts'

export interface Statement extends Compiled {
  readonly source: string
  /** Its offset in the file. */
  readonly start: number
}

export class Module {
  readonly statements: Statement[] = []
  readonly ids: string[] = []
  readonly declared = new Map<string, Statement>()
  readonly imports: Array<Import & { readonly statement: Statement }> = []
  /** Local names by exported name. */
  readonly exports = new Map<string, string>()
  /** The names that some statement reads, other than the one that declares them. */
  readonly used = new Set<string>()
  readonly context: UnitContext
  private readonly imported = new Set<string>()
  private readonly bySource = new Map<string, Compiled>()
  private readonly idCounts = new Map<string, number>()
  private guess: Statement | undefined

  constructor(readonly path: string) {
    this.context = { jsx: !/\.[cm]?ts$/.test(path), isImported: name => this.imported.has(name) }
  }

  /** Adds all the statements in `text`, or throws a SourceError and adds none. Those that `earlier` has are not compiled again. */
  append(text: string, offset: number, earlier?: Module): void {
    const compile = ([start, end]: readonly [number, number]): Statement => {
      const source = text.slice(start, end)
      // A default export is always compiled again: it loses its name if an import has the same one.
      const known = source.startsWith('export default') ? undefined : earlier?.bySource.get(source)
      try {
        const { unit, components } = known ?? compileStatement(source, this.context)
        for (const { local } of unit.imports) if (local) this.imported.add(local)
        return { unit, components, source, start: offset + start }
      } catch (error) {
        throw error instanceof SourceError ? new SourceError(error.message, start + error.at) : error
      }
    }
    for (const statement of statementRanges(text, this.context.jsx).map(compile)) this.add(statement)
  }

  add(given: Statement): void {
    this.bySource.set(given.source, given)
    // Two statements with the same text still need two ids.
    const count = this.idCounts.get(given.unit.id) ?? 0
    this.idCounts.set(given.unit.id, count + 1)
    const statement = count === 0 ? given : { ...given, unit: { ...given.unit, id: hash(given.unit.id + count) } }
    const { unit } = statement
    if (this.outranks(statement)) this.guess = statement
    this.statements.push(statement)
    this.ids.push(unit.id)
    for (const name of unit.declares) this.declared.set(name, statement)
    for (const name of unit.uses) if (!unit.declares.includes(name)) this.used.add(name)
    for (const entry of unit.imports) this.imports.push({ ...entry, statement })
    for (const [name, local] of Object.entries(unit.exports)) this.exports.set(name, local)
  }

  has(source: string): boolean {
    return this.bySource.has(source)
  }

  /** Whether the next statement declares a better guess at the root: a component that needs no props and is not used yet. */
  outranks({ components, unit }: Compiled): boolean {
    const component = components[0]
    if (!component || this.used.has(component.name)) return false
    if (component.name === DEFAULT_NAME) return true
    if (component.needsProps) return false
    const current = this.guess?.components[0]?.name
    if (!this.guess || !current || this.used.has(current) || unit.uses.includes(current)) return true
    // A guess that renders a tag which is not declared yet is a root written above its helpers, and stays the guess.
    const { tags, inner } = this.guess.unit
    const awaitsHelpers = tags.some(
      tag => !this.declared.has(tag) && !this.imported.has(tag) && !inner.includes(tag) && tag !== 'Fragment',
    )
    return !awaitsHelpers
  }

  /** The root of a whole module: its default export, else the one exported component that the others do not use. */
  root(): string | undefined {
    if (this.exports.has('default')) return this.exports.get('default')
    const isComponent = (name: string): boolean => this.declared.get(name)?.components.some(found => found.name === name) ?? false
    const exported = [...new Set(this.exports.values())].filter(isComponent)
    const outermost = exported.length > 1 ? exported.filter(name => !this.used.has(name)) : exported
    return outermost.length === 1 ? outermost[0] : undefined
  }

  /** The likeliest root so far, given the statement that is being written. */
  likelyRoot(open: Compiled | undefined): string | undefined {
    const declared = this.exports.get('default') ?? open?.unit.exports.default
    return declared ?? (open && this.outranks(open) ? open : this.guess)?.components[0]?.name
  }
}
