// What the doctor finds, and what --fix does about it.

export type Mend =
  | { readonly kind: 'edit'; readonly file: string; readonly change: (text: string) => string }
  /** Has pnpm bring node_modules into line with the manifest. */
  | { readonly kind: 'install' }
  /** Has dsh make a profile that does not exist yet. */
  | { readonly kind: 'create'; readonly source: string }

export interface Problem {
  /** A stable id, such as `not-in-bundles`. */
  readonly id: string
  /** An `error` keeps cards from working. A `note` does not count as a finding. */
  readonly severity: 'error' | 'warning' | 'note'
  readonly message: string
  readonly fix: string
  /** Absent where only the user can decide, or where the doctor lacks something. */
  readonly mends?: readonly Mend[]
}

export const INSTALL: Mend = { kind: 'install' }
export const edit = (file: string, change: (text: string) => string): Mend => ({ kind: 'edit', file, change })
