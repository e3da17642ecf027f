/** Text that JSON holds as it is, such as base64: printable ASCII with no quote or backslash. */
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/

/** The length of a value's JSON. Plain strings are only counted, since writing out megabytes takes as long as sending them. */
export function jsonLength(value: unknown): number {
  let inStrings = 0
  const rest = JSON.stringify(value, (_, each: unknown) => {
    if (typeof each !== 'string' || !NEEDS_NO_ESCAPE.test(each)) return each
    inStrings += each.length
    return ''
  })
  return rest.length + inStrings
}
