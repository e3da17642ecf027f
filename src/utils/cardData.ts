// Checks the JSON that a card gives the model, with `submit` or `sendMessage`. The page and the node half both do.
import { type CallError, failed } from '../contract/errors.ts'
import { byteLength, LIMITS } from '../contract/limits.ts'

export const kilobytes = (json: string): number => Math.ceil(byteLength(json) / 1024)

export function problemWithData(json: string): CallError | undefined {
  if (byteLength(json) > LIMITS.dataBytes)
    return failed('TOO_LARGE', `The data is ${kilobytes(json)} KB, and at most ${LIMITS.dataBytes / 1024} KB can be sent.`)
  try {
    JSON.parse(json)
    return undefined
  } catch {
    return failed('INVALID_ARGUMENT', 'Only JSON can be sent: no function, event or value that contains itself.')
  }
}
