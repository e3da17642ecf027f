// The shape of a host service's error: a closed list of codes, so that a `switch` over `code` can be exhaustive.
import type { Failure } from '../contract/errors.ts'

export interface ServiceFailure<Code extends string> extends Failure {
  readonly code: Code
  /** Set when the host gave a code that is not on the service's list. `code` is then the list's last: its catch-all. */
  readonly hostCode?: string
  readonly cause?: unknown
}

/** What an error is made from. Its code may be any that the host gives. */
export type FailureInput = Failure & { readonly cause?: unknown }

/**
 * Files a failure under one of `codes`.
 *
 *   classify(['AUTH', 'AI_FAILED'], { code: 'NEW_IN_DSH', … })  gives  { code: 'AI_FAILED', hostCode: 'NEW_IN_DSH', … }
 */
export function classify<Code extends string>(codes: readonly [Code, ...Code[]], failure: FailureInput): ServiceFailure<Code> {
  const known = codes.find(code => code === failure.code)
  return known ? { ...failure, code: known } : { ...failure, code: codes.at(-1)!, hostCode: failure.code }
}
