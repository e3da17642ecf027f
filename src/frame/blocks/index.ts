// `$dsh/ui` as a collection: each block is a module of its own, loaded by name.
import type { Collect } from '../../contract/packages.ts'

export const collect: Collect = modules =>
  new Proxy(modules, { get: (_, name: string) => (modules[name] as Record<string, unknown> | undefined)?.[name] })
