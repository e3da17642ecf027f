// Failures as they cross a boundary: to the page, and from there to a card.
import * as Data from 'effect/Data'

/** What every error of a call has, whatever its tag. A card sees an `Error` with these fields. */
export interface Failure {
  readonly code: string
  readonly message: string
  /** A policy, a setting or the reader said no, as opposed to something breaking. */
  readonly denied: boolean
}

/** A failure with no more specific tag, and any failure once it has crossed the transport. */
export class CallError extends Data.TaggedError('CallError')<Failure> {}

export const failed = (code: string, message: string): CallError => new CallError({ code, message, denied: false })
export const denied = (code: string, message: string): CallError => new CallError({ code, message, denied: true })

/** Whatever a call rejected with, as plain data. A card gets the host's own code where a service has filed it under a catch-all. */
export function asFailure(error: unknown): Failure {
  const { hostCode, code: ownCode, message, denied } = (error ?? {}) as Partial<Failure & { hostCode: string }>
  const code = hostCode ?? ownCode
  return { code: typeof code === 'string' ? code : 'INTERNAL', message: message ?? String(error), denied: denied === true }
}
