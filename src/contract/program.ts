// What the compiler hands to a frame's runtime, and what a frame hands back to outlive itself. Opaque to everything between them.
import type { Phase } from './source.ts'

export interface Program {
  readonly entry: string
  readonly phase: Phase
  readonly modules: Readonly<Record<string, string>>
}

/** Plain `useState` data, by component instance and variable. Structured-clonable. */
export type StateSnapshot = Readonly<Record<string, unknown>>
