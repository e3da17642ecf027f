// The lines of a source that are most like a SEARCH text which was not found.

/** The first lines of a SEARCH text are enough to place it. */
const MOST_COMPARED = 12

/** The line's pairs of neighbouring characters, which work for any script. */
function pairsOf(line: string): Set<string> {
  const text = line.trim().slice(0, 400)
  return new Set(Array.from({ length: Math.max(0, text.length - 1) }, (_, at) => text.slice(at, at + 2)))
}

/** A SEARCH text may be part of a line, so what the line lacks counts for more than what it has besides. */
function likeness(wanted: Set<string>, line: Set<string> | undefined): number {
  let shared = 0
  for (const pair of wanted) if (line?.has(pair)) shared++
  return shared === 0 ? 0 : shared / (wanted.size + (line!.size - shared) / 10)
}

/** The line, counted from 0, at which `search` comes closest to matching. */
export function nearestLine(source: string, search: readonly string[]): number {
  const lines = source.split('\n').map(pairsOf)
  const wanted = search.slice(0, MOST_COMPARED).map(pairsOf)
  const scores = lines.map((_, at) => wanted.reduce((sum, pairs, row) => sum + likeness(pairs, lines[at + row]), 0))
  return scores.reduce((best, score, at) => (score > scores[best]! ? at : best), 0)
}
