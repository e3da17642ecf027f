// What the compiler hands to a frame's runtime, and what a frame hands back to outlive itself. Opaque to everything between them.
import type { Phase } from './source.ts'

/** The name by which generated code reaches the runtime's helpers. */
export const HELPERS = '$ui'
/** The variable that holds a default export with no name of its own. */
export const DEFAULT_NAME = '$default'
/** Followed by a piece's id, this is the placeholder for that piece in the code around it. */
export const PIECE_PREFIX = '$piece_'
/** A use of `import("x")` is recorded as the name `import:x`. */
export const DYNAMIC_PREFIX = 'import:'

/** A range of source inside a component. */
export interface Span {
  /** A hash of its tokens. Formatting does not change it, nor do the names of variables: `uses` says what those are. */
  readonly hash: string
  /** The names that it reads and does not declare, in the order of their first use. */
  readonly uses: readonly string[]
}

/** A declaration directly in the body of a top-level function. */
export interface Local extends Span {
  readonly names: readonly string[]
  /** The hooks that it calls. `createRef` counts as one. */
  readonly hooks: readonly string[]
}

/** One call of a hook. Its hash is that of its arguments. */
export interface Site extends Span {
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
  /** A hash of its tokens without the names that it declares, so it is the same after a rename or a reformat. */
  readonly shape: string
  /** Declared with `let` or `var`. */
  readonly mutable: boolean
  /** The components and contexts among `declares`. React sees one proxy for each, however its source changes. */
  readonly stable: Readonly<Record<string, StableKind>>
  /** What evaluating it does: `const f = () => 1`, `const a = [1]`, `const b = f()` and `a.push(2)`, in that order. */
  readonly work: 'functions' | 'values' | 'calls' | 'effects'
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

/** A card's state, as a frame leaves it for the next one. Structured-clonable. Only the runtime reads more than `kind`. */
export interface StateSnapshot {
  /** `lost`: the card had state that cannot be restored, so none of it is here. */
  readonly kind: 'whole' | 'lost'
}
