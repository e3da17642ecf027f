// Checks of input that several modules share.
import * as Effect from 'effect/Effect'
import { type CallError, failed } from '../contract/errors.ts'
import { megabytes } from '../contract/limits.ts'

const sizeText = (bytes: number): string => (bytes < 1024 * 1024 ? `${bytes / 1024} KB` : megabytes(bytes))

/** Refuses text that is blank or too large. `what` begins the error's sentence. */
export function checkText(what: string, text: string, maxBytes: number): Effect.Effect<void, CallError> {
  if (text.trim() === '') return failed('INVALID_ARGUMENT', `${what} is empty.`)
  return Buffer.byteLength(text) > maxBytes
    ? failed('TOO_LARGE', `${what} is over the limit of ${sizeText(maxBytes)}.`)
    : Effect.void
}
