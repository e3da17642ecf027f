// What the checker says about a card, from every kind of check, to the model and to a person alike.
import type { Position } from './source.ts'

/** An `error` breaks the card. A `warning` is a likely defect in a card that runs. A `hint` never fails a check. */
export type Severity = 'error' | 'warning' | 'hint'

export interface Finding extends Position {
  /** A stable id, such as `unbound-name`. */
  readonly rule: string
  readonly severity: Severity
  readonly message: string
  /** The source line, cut to a window around the column when it is long. */
  readonly excerpt: string
  /** Where in the excerpt the column falls, counted from 0. */
  readonly caret: number
  /** What to do about it, in words or code. */
  readonly fix: string
}

/** Something that was not checked, by name. */
export interface Skipped {
  readonly what: string
  readonly why: string
}

export interface CheckResult {
  readonly findings: readonly Finding[]
  readonly skipped: readonly Skipped[]
}

export const isError = (finding: Finding): boolean => finding.severity === 'error'
