// Text as blocks measure and receive it.

/** Roughly, in pixels at a font size of 12 px. Chinese and Japanese characters are square. */
export const widthOf = (text: string): number =>
  Array.from(text.slice(0, 200)).reduce((sum, letter) => sum + (letter.charCodeAt(0) > 0x2e7f ? 12 : 6.6), 0)

/** Line ends as LF, and no byte order mark. */
export const withPlainLineEnds = (text: unknown): string =>
  String(text ?? '')
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')

/** Removes what a template literal adds in JSX: blank first and last lines, and the indentation that all lines share. */
export function dedent(text: unknown): string {
  const lines = withPlainLineEnds(text)
    .replace(/^(?:[ \t]*\n)+/, '')
    .trimEnd()
    .split('\n')
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return lines.map(line => line.slice(indent)).join('\n')
}
