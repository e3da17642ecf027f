// What the page asks of its worker. Each frame has a number, and its own compiler and style sheet there.
import type { Program } from '../../contract/program.ts'
import type { CardSource, Fault, PackageRequest, Position } from '../../contract/source.ts'
import type { StyleUpdate } from '../../contract/styles.ts'

export interface Built {
  readonly program?: Program
  readonly packages: readonly PackageRequest[]
  readonly styles?: StyleUpdate
  readonly fault?: Fault
}

export interface Jobs {
  build(source: CardSource): Promise<Built>
  style(classes: string): Promise<StyleUpdate | undefined>
  locate(generated: Position): Promise<Position | undefined>
  locateElement(sites: readonly string[]): Promise<Position | undefined>
}

export type Request =
  | { readonly frame: number; readonly id: number; readonly job: keyof Jobs; readonly input: unknown }
  | { readonly frame: number; readonly job: 'close' }

export interface Reply {
  readonly id: number
  readonly output?: unknown
  readonly error?: string
}
