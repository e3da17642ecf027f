// Which known names a mistaken one was meant to be.

/** Edits that turn one text into the other, where swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  let twoBack: number[] = []
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
      const replace = previous[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1)
      row[j] = Math.min(previous[j]! + 1, row[j - 1]! + 1, replace, swapped ? twoBack[j - 2]! + 1 : Infinity)
    }
    twoBack = previous
    previous = row
  }
  return previous[b.length]!
}

const words = (name: string): string[] =>
  (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\d+/gu) ?? []).map(word => word.toLowerCase())

const LONGEST_NAME = 100

/** The nearest first: misspellings or, if there are none, names that share most of their words. */
export function nearNames(name: string, known: Iterable<string>, most = 3): string[] {
  if (name.length > LONGEST_NAME) return []
  const lower = name.toLowerCase()
  const allowed = Math.min(3, Math.floor((name.length + 1) / 4))
  const own = words(name)
  const scored: [string, number][] = []
  for (const candidate of new Set(known)) {
    if (candidate === name) continue
    const edits = Math.abs(candidate.length - name.length) > allowed ? Infinity : distance(lower, candidate.toLowerCase())
    const theirs = words(candidate)
    const shared = own.filter(word => word.length > 2 && theirs.includes(word)).length / Math.max(own.length, theirs.length)
    if (edits <= allowed) scored.push([candidate, edits / 10])
    else if (shared >= 0.5) scored.push([candidate, 2 - shared])
  }
  const misspelled = scored.filter(([, score]) => score < 1)
  return (misspelled.length > 0 ? misspelled : scored)
    .sort((a, b) => a[1] - b[1] || a[0].length - b[0].length)
    .slice(0, most)
    .map(([candidate]) => candidate)
}
