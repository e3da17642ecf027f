// The code that the compiler has sent to this frame. A program refers by id to all the code that was sent before it.
import { PIECE_PREFIX, type Fragment, type Program, type Unit } from '../../../contract/program.ts'

const PLACEHOLDER = new RegExp(`\\${PIECE_PREFIX}(\\w+)`)

export interface LoadedModule {
  readonly path: string
  readonly units: readonly Unit[]
  readonly open: Unit | undefined
  readonly links: Readonly<Record<string, string | null>>
}

export class CodeCache {
  private units = new Map<string, Unit>()
  private readonly pieces = new Map<string, Fragment>()

  /** Must see every program, in order. */
  load(program: Program): LoadedModule[] {
    for (const unit of program.units) this.units.set(unit.id, unit)
    for (const piece of program.pieces) this.pieces.set(piece.id, piece)
    const modules = program.modules.map(({ path, units, open, links }) => ({
      path,
      links,
      units: units.map(id => this.unit(id)),
      open: open && this.assemble(open),
    }))
    if (program.phase === 'complete') {
      this.units = new Map(modules.flatMap(module => module.units).map(unit => [unit.id, unit]))
      this.pieces.clear()
    }
    return modules
  }

  private unit(id: string): Unit {
    const unit = this.units.get(id)
    if (!unit) throw new Error('This frame has missed a program of its compiler.')
    return unit
  }

  /** The open statement with its pieces put back. They nest as deep as the statement is long, so this does not recurse. */
  private assemble(open: Unit): Unit {
    const parts: Fragment[] = [open]
    const pending = [open.code]
    let code = ''
    for (let text = pending.pop(); text !== undefined; text = pending.pop()) {
      const match = PLACEHOLDER.exec(text)
      const piece = match && this.pieces.get(match[1]!)
      code += piece ? text.slice(0, match.index) : text
      if (!piece) continue
      parts.push(piece)
      pending.push(text.slice(match.index + match[0].length), piece.code)
    }
    const names = (field: 'uses' | 'tags' | 'inner'): string[] =>
      [...new Set(parts.flatMap(part => part[field]))].filter(name => !name.startsWith(PIECE_PREFIX))
    return {
      ...open,
      code,
      uses: names('uses'),
      tags: names('tags'),
      inner: names('inner'),
      // A piece of a function's body is the start of that body, so in reverse the declarations are in the order of the source.
      locals: parts.toReversed().flatMap(part => part.locals),
      sites: parts.toReversed().flatMap(part => part.sites),
    }
  }
}
