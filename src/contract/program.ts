// What the compiler hands to a frame's runtime, and what a frame hands back to outlive itself. Opaque to everything between them.
import type { Phase } from './source.ts'

/** The name by which generated code reaches the runtime's helpers. */
export const HELPERS = '$ui'
/** The variable that holds a default export with no name of its own. */
export const DEFAULT_NAME = '$default'
/** Stands for a piece in the code around it, followed by the piece's id. */
export const PIECE_PREFIX = '$piece_'
/** A use of `import("x")` is recorded as the name `import:x`. */
export const DYNAMIC_PREFIX = 'import:'

/** A stretch of source inside a component: a hash of its text, and the names from outside it that it reads. */
export interface Stretch {
  readonly hash: string
  readonly uses: readonly string[]
}

/** A declaration directly in the body of a top-level function. */
export interface Local extends Stretch {
  readonly names: readonly string[]
}

/** One call of a hook. */
export interface Site extends Stretch {
  readonly id: string
  readonly hook: string
  /** The first variable that the result is given to, or empty. */
  readonly variable: string
}

/** Compiled code, and what is known of its names. Names are matched without scopes, so `uses` may hold too many. */
export interface Fragment {
  /** Equal source has an equal id. */
  readonly id: string
  readonly code: string
  readonly uses: readonly string[]
  /** The uses that are JSX tags. */
  readonly tags: readonly string[]
  /** Every name that is declared below the top level. */
  readonly inner: readonly string[]
  /** Names whose `.current` is assigned: refs that hold a value, not an element. */
  readonly assigned: readonly string[]
  readonly locals: readonly Local[]
  readonly sites: readonly Site[]
}

/** `name` is the export's name, `*` for the namespace, and absent for an import that only runs the module. */
export interface Import {
  readonly from: string
  readonly name?: string
  readonly local?: string
  /** Where it stands in its unit's source. */
  readonly at: number
}

export type StableKind = 'function' | 'class' | 'context'

/** One top-level statement. A re-export is an import under a private name, and an export of that name. */
export interface Unit extends Fragment {
  readonly declares: readonly string[]
  /** Declared with `let` or `var`. */
  readonly mutable: boolean
  /** The components and contexts among `declares`. Each keeps one identity, whatever happens to its source. */
  readonly stable: Readonly<Record<string, StableKind>>
  /** What evaluating it does: makes functions, computes values, makes calls for a value, or acts. */
  readonly work: 'functions' | 'values' | 'calls' | 'acts'
  readonly awaits: boolean
  /** A function declaration, which code above it may use. */
  readonly hoisted: boolean
  readonly imports: readonly Import[]
  /** Local names by exported name. */
  readonly exports: Readonly<Record<string, string>>
  /** The specifier of an `export *`. */
  readonly exportsAll?: string
}

export interface ProgramModule {
  readonly path: string
  /** Finished statements by id, in order. */
  readonly units: readonly string[]
  /** The statement that is being written, cut and closed. */
  readonly open?: Unit
  /** The file that each relative specifier means. Null for one that means none. */
  readonly links: Readonly<Record<string, string | null>>
}

/** A version of a card. It holds only code that the frame lacks; after a complete one, both sides forget what it does not use. */
export interface Program {
  readonly phase: Phase
  /** Each module after those that it imports, so the entry is last. */
  readonly modules: readonly ProgramModule[]
  /** The root's name in the entry. */
  readonly root: string
  readonly units: readonly Unit[]
  /** Closed parts of the open statement. */
  readonly pieces: readonly Fragment[]
}

/** The state that was changed in one mounted component. */
export interface SavedInstance {
  /** Component names and keys, from the root down. */
  readonly path: string
  /** Its plain props, which tell it from its siblings. */
  readonly props: string
  readonly values: Readonly<Record<string, unknown>>
}

/** Plain `useState` data. Structured-clonable. */
export interface StateSnapshot {
  readonly instances: readonly SavedInstance[]
}
