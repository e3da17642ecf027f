// The modules that other plugins add: `$dsh/<name>`, made of stubs for its calls, and any that they give as TSX.
import type { Capability } from '../../capabilities/define.ts'
import { callInfo, specifierOf, writesOf } from '../../capabilities/describe.ts'
import { FRAME_API } from '../../contract/provided.ts'
import type { PackageRequest } from '../../contract/source.ts'

export interface AddedModule {
  /** CommonJS, which requires each of `imports` by its specifier. */
  readonly script: string
  readonly imports: readonly PackageRequest[]
  readonly exports: readonly string[]
  readonly writes?: readonly string[]
}

/** By specifier. */
export type AddedModules = ReadonlyMap<string, AddedModule>

export const NO_ADDED_MODULES: AddedModules = new Map()

/** Each call is a function `(input, { signal }?)`. */
export function stubModule(capability: Capability): AddedModule {
  const lines = Object.entries(capability.calls).map(([name, call]) => {
    const method = callInfo(capability, name, call).streams ? 'stream' : 'call'
    const names = [specifierOf(capability), name].map(text => JSON.stringify(text))
    return `exports[${names[1]}] = (input, options) => frame.${method}(${names.join(', ')}, input, { signal: options?.signal })`
  })
  const script = [`const frame = require(${JSON.stringify(FRAME_API)})`, ...lines].join(';\n')
  return { script, imports: [], exports: Object.keys(capability.calls), writes: writesOf(capability) }
}
