// Finds the one place in a source that a block's SEARCH text names.

/** Replaces `source.slice(start, end)` with `text`. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

/** Past this many matches, the rest tell the model nothing more. */
const MOST_MATCHES = 6

const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length)
const isBlank = (line: string): boolean => line.trim() === ''
const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf('\n') + 1

/** Overlapping matches count too. Empty text is found only in an empty source. */
function offsetsOf(needle: string, text: string): number[] {
  if (needle === '') return text === '' ? [0] : []
  const found: number[] = []
  for (let at = text.indexOf(needle); at >= 0 && found.length < MOST_MATCHES; at = text.indexOf(needle, at + 1)) found.push(at)
  return found
}

/** Deleting whole lines takes their line break too. */
function deletion(source: string, start: number, end: number): Splice {
  const from = lineStart(source, start)
  const to = source.indexOf('\n', end) + 1 || source.length
  return isBlank(source.slice(from, start) + source.slice(end, to))
    ? { start: from, end: to, text: '' }
    : { start, end, text: '' }
}

function exactMatches(source: string, search: readonly string[], replace: readonly string[]): Splice[] {
  const needle = search.join('\n')
  return offsetsOf(needle, source).map(start =>
    replace.length === 0
      ? deletion(source, start, start + needle.length)
      : { start, end: start + needle.length, text: replace.join('\n') },
  )
}

const withoutBlankEnds = (lines: readonly string[]): readonly string[] =>
  lines.slice(
    lines.findIndex(line => !isBlank(line)),
    lines.findLastIndex(line => !isBlank(line)) + 1,
  )

/** Compares with every line trimmed. The replacement moves from the SEARCH text's indentation to the source's. */
function looseMatches(source: string, search: readonly string[], replace: readonly string[]): Splice[] {
  const wanted = withoutBlankEnds(search)
  if (wanted.length === 0) return []
  const lines = source.split('\n')
  const trimmed = lines.map(line => line.trim()).join('\n')
  const needle = wanted.map(line => line.trim()).join('\n')

  function inSource(offset: number): number {
    const before = trimmed.slice(0, offset).split('\n')
    const row = before.length - 1
    return (
      lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, 0) + indentOf(lines[row]!).length + before[row]!.length
    )
  }

  return offsetsOf(needle, trimmed).map(offset => {
    const [start, end] = [inSource(offset), inSource(offset + needle.length)]
    if (replace.length === 0) return deletion(source, start, end)
    const from = indentOf(wanted[0]!)
    const to = indentOf(source.slice(lineStart(source, start)))
    const moved = withoutBlankEnds(replace).map(line =>
      line !== '' && line.startsWith(from) ? to + line.slice(from.length) : line,
    )
    return { start, end, text: moved.join('\n').trimStart() }
  })
}

/** In the order that they are tried. */
export const MATCHERS = [exactMatches, looseMatches] as const
