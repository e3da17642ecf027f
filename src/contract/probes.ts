// What the checker's probes, inside a card's frame, tell the command. Types and constants only.

/** The attribute by which an element names the place in the source that made it. */
export const MARK = 'data-lui'

/** The rules of the probes. A finding of axe-core has the rule `axe:<its id>`. */
export const PROBES = {
  OVERFLOW: 'warning',
  CRUSHED: 'warning',
  OVERLAP: 'warning',
  FLUSH: 'warning',
  CONTRAST: 'warning',
  'OFF-RAIL': 'warning',
  UNUSED: 'hint',
  STRETCHED: 'hint',
} as const

export type Edge = 'left' | 'right' | 'top' | 'bottom' | 'centre' | 'middle' | 'none'

/** In CSS pixels, from the card's top left corner. */
export interface Box {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export interface Evidence {
  /** The value of the nearest `MARK`. */
  readonly mark?: number
  readonly tag: string
  readonly classes: string
  readonly text: string
}

export interface ProbeFinding extends Evidence {
  readonly rule: string
  /** Section, row family, role and index. It holds no coordinate, text, class or component name. */
  readonly place: string
  readonly edge: Edge
  /** What a repair would change: a box term, such as `padding`. */
  readonly term: string
  /** How bad it is: pixels, the contrast ratio that is lacking, or 1 for an access fault. */
  readonly offset: number
  readonly message: string
  readonly fix: string
  readonly box: Box
}

export interface Survey {
  readonly findings: readonly ProbeFinding[]
  readonly blank: boolean
  /** What could not be judged, and why. */
  readonly skipped: readonly (readonly [what: string, why: string])[]
}

/** `globalThis.liveUiProbes` in a frame that the checker has prepared. */
export interface Probes {
  /** Resolves when the layout has stopped changing, or has had its time. */
  readonly settle: () => Promise<void>
  readonly survey: () => Survey
  /** Needs axe-core in the frame. */
  readonly access: () => Promise<ProbeFinding[]>
  /** The visible content that was replaced by its own copy since the last call. */
  readonly remounted: () => (Evidence & { readonly onlyText: boolean })[]
}
