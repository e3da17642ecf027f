// Every rule's id, with its severity. The ids are public: they never change meaning.
import type { Severity } from '../../contract/finding.ts'

export const RULES = {
  'source-too-large': 'error',
  syntax: 'error',
  'computed-tag': 'error',
  'unquoted-value': 'error',
  'bare-text': 'error',
  'bare-arrow': 'error',
  'mismatched-tag': 'error',
  'duplicate-declaration': 'error',
  'shadowed-import': 'error',
  namespace: 'error',
  'no-root': 'error',
  'unbound-name': 'error',
  'used-too-early': 'error',
  'unknown-module': 'error',
  'unknown-export': 'error',
  'hook-outside-component': 'error',
  'conditional-hook': 'error',
  'hook-pair': 'error',
  'unknown-icon': 'warning',
  'unknown-prop': 'warning',
  'removed-api': 'warning',
  'unavailable-api': 'warning',
  'missing-stylesheet': 'warning',
  'duplicate-style-key': 'warning',
  'style-comma': 'warning',
  'unguarded-index': 'warning',
  'stale-async': 'warning',
  'number-input': 'warning',
  'ignored-exit-code': 'warning',
  'viewport-unit': 'warning',
  'fixed-position': 'warning',
  'light-surface': 'warning',
  'brand-fill': 'warning',
  'white-on-accent': 'warning',
  'heavy-weight': 'warning',
  'clickable-div': 'warning',
  'unnamed-button': 'warning',
  'unnamed-control': 'warning',
  'no-focus-ring': 'warning',
  'unguarded-motion': 'warning',
  'unsized-chart': 'warning',
} as const satisfies Record<string, Severity>

export type RuleId = keyof typeof RULES

/** What a rule found in one file. */
export interface Hit {
  readonly rule: RuleId
  /** An offset in the file's text. */
  readonly at: number
  readonly message: string
  /** A function where it costs much to work out: it is called only for a hit that is reported. */
  readonly fix: string | (() => string)
  /** The code may never run, so the card may well render: an error becomes a warning. */
  readonly uncertain?: boolean
}
