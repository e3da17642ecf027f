// A card's source, and what can go wrong with it. Types and constants only: the frame and the compiler read this.

/** `streaming`: more is coming. `complete`: all of it is here. `unfinished`: it was stopped or cut off. */
export type Phase = 'streaming' | 'complete' | 'unfinished'

export interface CardSource {
  /** The key in `files` of the module that holds the root. */
  readonly entry: string
  /** Text by path, with forward slashes. A canvas has `<id>.ui4a.tsx` and `<id>/…`. */
  readonly files: Readonly<Record<string, string>>
  readonly phase: Phase
  /** The one file that is cut short while the phase is not `complete`. The entry, unless named. */
  readonly writing?: string
}

export const INLINE_ENTRY = 'card.tsx'

export const inlineSource = (text: string, phase: Phase): CardSource => ({
  entry: INLINE_ENTRY,
  files: { [INLINE_ENTRY]: text },
  phase,
})

/** A place in the card's own source. Lines and columns count from 1. */
export interface Position {
  readonly file: string
  readonly line: number
  readonly column: number
}

export const FAULT_KINDS = [
  'limit',
  'compile',
  'link',
  'package',
  'module',
  'render',
  'effect',
  'handler',
  'rejection',
  'network',
  'hang',
  'blank',
] as const

/** Why a card failed. `module` is a throw at a module's top level; `handler` is one in any callback. */
export interface Fault {
  readonly kind: (typeof FAULT_KINDS)[number]
  readonly message: string
  readonly position?: Position
}

/** One bare import of a card. `names` holds `default` for a default import, and is `all` for a namespace. */
export interface PackageRequest {
  readonly specifier: string
  readonly names: readonly string[] | 'all'
}
