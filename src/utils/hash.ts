// A short name for a text. It tells texts apart; it is no defence against someone who wants two to collide.

export function hash(text: string): string {
  let low = 0x811c9dc5
  let high = 0x41c6ce57
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    low = Math.imul(low ^ code, 0x01000193)
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15)
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36)
}
