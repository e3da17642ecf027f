// A refusal by the reader or by a policy is never a fault of the card, even if the card does not catch it.
import type { Failure } from '../../contract/errors.ts'
import type { Fault } from '../../contract/source.ts'

/** An error thrown this soon after a refusal follows from it, as when a card reads a result that it never got. */
const AFTERMATH_MS = 1000
const THROWN: readonly Fault['kind'][] = ['rejection', 'render', 'module']
const MOST_KEPT = 20

export interface Refusals {
  readonly note: (failure: Failure) => void
  /** The refusal that a fault follows from, if there is one. */
  readonly behind: (fault: Fault) => Failure | undefined
}

export function createRefusals(): Refusals {
  let refusals: readonly { readonly failure: Failure; readonly at: number }[] = []
  return {
    note(failure) {
      if (failure.denied) refusals = [...refusals.slice(1 - MOST_KEPT), { failure, at: performance.now() }]
    },
    behind: ({ kind, message }) =>
      refusals.findLast(
        ({ failure, at }) =>
          message.includes(failure.message) ||
          kind === 'blank' ||
          (THROWN.includes(kind) && performance.now() - at < AFTERMATH_MS),
      )?.failure,
  }
}
