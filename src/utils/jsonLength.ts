/**
 * The length of a value's JSON, not counting escapes in its strings. Writing out a string of some megabytes only to measure it
 * takes as long as sending it.
 */
export function jsonLength(value: unknown): number {
  let inStrings = 0
  const rest = JSON.stringify(value, (_, each: unknown) => {
    if (typeof each !== 'string') return each
    inStrings += each.length
    return ''
  })
  return rest.length + inStrings
}
