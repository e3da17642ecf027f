// Compiles a card's source, whole or still being written, into programs for one frame.
import { byteLength, LIMITS, megabytes } from '../contract/limits.ts'
import type { Fragment, Program, ProgramModule, Unit } from '../contract/program.ts'
import type { CardSource, Fault, PackageRequest, Position } from '../contract/source.ts'
import { brokenImport, importsOf, linksOf, packageRequests } from './imports.ts'
import type { Module } from './Module.ts'
import { Draft } from './stream/Draft.ts'
import { SourceError } from './transform/sucrase.ts'
import { sourceOffset } from './transform/unit.ts'
import { compileWhole, isCode } from './whole.ts'

export { isRelative, isStylesheet, resolveRelative } from './resolve.ts'

export interface Update {
  /** Absent when there is nothing new to run. */
  readonly program?: Program
  readonly packages: PackageRequest[]
  /** Only for a complete source. */
  readonly fault?: Fault
}

export interface Compiler {
  /** The frame must run every program returned, in order: each holds only what that frame lacks. */
  update(source: CardSource): Update
  /** The place in the card's own source of a position that the runtime reported. */
  locate(generated: Position): Position
  /** Where the JSX element with this site, `<statement id>@<offset>`, stands. Undefined if its statement is gone. */
  readonly locateElement: (site: string) => Position | undefined
}

interface CompiledFile {
  readonly text: string
  readonly module: Module
}

class CompileFault extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message)
  }
}

function positionAt(file: string, text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n')
  return { file, line: lines.length, column: lines.at(-1)!.length + 1 }
}

function isOverLimit(files: CardSource['files']): boolean {
  const texts = Object.values(files)
  const length = texts.reduce((sum, text) => sum + text.length, 0)
  // A UTF-16 unit takes three bytes at most, so most cards need no counting.
  return length * 3 > LIMITS.sourceBytes && texts.reduce((sum, text) => sum + byteLength(text), 0) > LIMITS.sourceBytes
}

const withoutBom = (text: string): string => (text.startsWith('\ufeff') ? text.slice(1) : text)

const NO_ROOT = 'The card has no component to show. Export its root: `export default function App() { … }`.'

export function createCompiler(): Compiler {
  /** The newest whole version of each file that compiled. */
  const versions = new Map<string, CompiledFile>()
  let draft: Draft | undefined
  let pieces: Fragment[] = []
  /** The ids of the statements that the frame already has. */
  let sent = new Set<string>()
  /** How many of each module's statements have been checked against `sent`. */
  let sentCounts = new WeakMap<Module, number>()
  /** The inputs of the last program. While they are the same, there is nothing new to run. */
  let last: unknown[] = []
  /** The files of the last complete program, which reported positions refer to. */
  let located: CompiledFile[] = []

  function wholeModule(path: string, text: string): Module {
    const known = versions.get(path)
    if (known?.text === text) return known.module
    try {
      const module = compileWhole(path, text, draft?.written.path === path ? draft.written : known?.module)
      versions.set(path, { text, module })
      return module
    } catch (error) {
      if (!(error instanceof SourceError)) throw error
      throw new CompileFault({ kind: 'compile', message: error.message, position: positionAt(path, text, error.at) })
    }
  }

  function draftOf(path: string, text: string, isEntry: boolean): Draft {
    if (draft?.written.path === path && draft.advance(text)) return draft
    draft = new Draft(path, isEntry, versions.get(path)?.module, piece => pieces.push(piece))
    draft.advance(text)
    return draft
  }

  function unsentUnits(module: Module): Unit[] {
    const fresh = module.statements.slice(sentCounts.get(module) ?? 0).filter(({ unit }) => !sent.has(unit.id))
    sentCounts.set(module, module.statements.length)
    for (const { unit } of fresh) sent.add(unit.id)
    return fresh.map(({ unit }) => unit)
  }

  function build({ entry, files, phase, writing = entry }: CardSource): Update {
    const complete = phase === 'complete'
    const found: Array<ProgramModule & { module: Module }> = []
    const imports: Module['imports'] = []
    const visited = new Set<string>()
    let root: string | undefined

    function visit(path: string): void {
      if (visited.has(path)) return
      visited.add(path)
      const text = withoutBom(files[path] ?? '')
      const isCut = !complete && path === writing
      const current = isCut && isCode(path) ? draftOf(path, text, path === entry) : undefined
      const module = current?.module ?? (isCut ? versions.get(path)?.module : wholeModule(path, text))
      if (!module) return
      if (path === entry) root = current ? current.root() : module.root()
      const own = importsOf(module, !current)
      const links = linksOf(path, own, files)
      const broken = complete && brokenImport(own, links)
      if (broken) {
        const message = `Cannot find "${broken.from}". A card can import only packages and, in a canvas, the files in its own folder.`
        throw new CompileFault({ kind: 'link', message, position: positionAt(path, text, broken.statement.start + broken.at) })
      }
      imports.push(...own.filter(({ from }) => !Object.hasOwn(links, from)))
      for (const target of Object.values(links)) if (target) visit(target)
      found.push({ path, module, units: module.ids, open: current?.open?.unit, links })
    }
    visit(entry)

    const packages = packageRequests(imports)
    if (root === undefined) {
      if (complete) throw new CompileFault({ kind: 'link', message: NO_ROOT, position: { file: entry, line: 1, column: 1 } })
      return { packages }
    }
    const madeFrom = [phase, root, ...found.flatMap(({ module, units, open }) => [module, units.length, open])]
    // A complete source always gets a program, even an unchanged one: the page matches faults to the source that last ran.
    if (!complete && madeFrom.length === last.length && madeFrom.every((part, at) => part === last[at])) return { packages }
    last = madeFrom

    const modules = found.map(({ path, units, open, links }) => ({ path, units: [...units], open, links }))
    const program: Program = { phase, root, modules, units: found.flatMap(({ module }) => unsentUnits(module)), pieces }
    pieces = []
    if (complete) {
      draft = undefined
      sent = new Set(modules.flatMap(module => module.units))
      sentCounts = new WeakMap()
      for (const path of versions.keys()) if (!visited.has(path)) versions.delete(path)
      located = [...versions.values()]
    }
    return { program, packages }
  }

  return {
    update(source) {
      try {
        if (!isOverLimit(source.files)) return build(source)
        throw new CompileFault({
          kind: 'limit',
          message: `The card's source is over the limit of ${megabytes(LIMITS.sourceBytes)}.`,
        })
      } catch (error) {
        if (!(error instanceof CompileFault)) throw error
        return source.phase === 'complete' ? { packages: [], fault: error.fault } : { packages: [] }
      }
    },

    locateElement(site) {
      const [id, offset] = site.split('@')
      for (const { text, module } of located) {
        const statement = module.statements.find(({ unit }) => unit.id === id)
        if (statement) return positionAt(module.path, text, statement.start + Number(offset))
      }
      return undefined
    },

    // The runtime names a unit as `<path>#<id>`, and an offset in its code as the column.
    locate(generated) {
      const [, path = generated.file, id] = /^(.*)#(\w+)$/.exec(generated.file) ?? []
      const version = located.find(({ module }) => module.path === path)
      const statement = version?.module.statements.find(({ unit }) => unit.id === id)
      if (!version || !statement || !isCode(path)) return { file: path, line: 1, column: 1 }
      return positionAt(
        path,
        version.text,
        statement.start + sourceOffset(statement.source, version.module.context, generated.column - 1),
      )
    },
  }
}
