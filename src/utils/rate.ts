// A token bucket. The frame keeps one so that a tight loop never reaches the page; the page keeps the one that counts.
import { LIMITS } from '../contract/limits.ts'

/** Returns a function that takes one token, and says whether there was one. */
export function createBucket(burst: number, perSecond: number): () => boolean {
  let tokens = burst
  let filled = performance.now()
  return () => {
    const now = performance.now()
    tokens = Math.min(burst, tokens + ((now - filled) / 1000) * perSecond)
    filled = now
    if (tokens < 1) return false
    tokens--
    return true
  }
}

export const RATE_LIMITED = {
  code: 'RATE_LIMITED',
  message: `A card may make ${LIMITS.callBurst} calls at once, and ${LIMITS.callsPerSecond} a second after that.`,
  denied: false,
} as const
