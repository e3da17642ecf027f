// A card's source, whole or cut short, to programs for one frame.
import { transform } from 'sucrase'
import type { Program } from '../contract/program.ts'
import { isProvided } from '../contract/provided.ts'
import type { CardSource, Fault, PackageRequest, Position } from '../contract/source.ts'
import { isRelative } from './resolve.ts'

export { IMPLICIT_REACT_NAMES } from './implicit.ts'
export { isRelative, isStylesheet, resolveRelative } from './resolve.ts'

export interface Update {
  /** Absent when there is nothing new to run. */
  readonly program?: Program
  readonly packages: PackageRequest[]
  readonly fault?: Fault
}

export interface Compiler {
  /** The frame must run every program returned, in order: each holds only what that frame lacks. */
  update(source: CardSource): Update
  /** The place in the card's own source of a position that the runtime reported. */
  locate(generated: Position): Position
}

export function createCompiler(): Compiler {
  return {
    update({ entry, files, phase }) {
      try {
        const options = { jsxRuntime: 'automatic', production: true } as const
        const { code } = transform(files[entry] ?? '', { ...options, transforms: ['typescript', 'jsx', 'imports'] })
        const packages = Array.from(code.matchAll(/require\(['"](.+?)['"]\)/g), match => match[1]!)
          .filter(specifier => !isRelative(specifier) && !isProvided(specifier))
          .map((specifier): PackageRequest => ({ specifier, names: 'all' }))
        return { program: { entry, phase, modules: { [entry]: code } }, packages }
      } catch (error) {
        return phase === 'complete' ? { packages: [], fault: { kind: 'compile', message: String(error) } } : { packages: [] }
      }
    },
    locate: generated => generated,
  }
}
