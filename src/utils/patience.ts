// Which failures of a card's call pass by themselves, and how frame code waits them out.
import { DISCONNECTED } from '../contract/call.ts'
import { retry } from './backoff.ts'
import { RATE_LIMITED } from './rate.ts'

const PATIENCE_MS = 15_000

export const isPassing = (error: unknown): boolean => [RATE_LIMITED.code, DISCONNECTED, 'BUSY'].includes(Object(error).code)

/**
 * For a call that the card did not make itself. It outlasts a busy moment or a restart of the host. It is made a moment later,
 * because a call made inside an effect of a card that is still streaming is dropped when that effect runs again.
 */
export async function patiently<A>(attempt: () => Promise<A>): Promise<A> {
  await Promise.resolve()
  return retry(attempt, isPassing, AbortSignal.timeout(PATIENCE_MS))
}
