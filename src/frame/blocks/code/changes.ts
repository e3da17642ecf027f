// The lines of a diff, from two texts or from a unified diff.
import { diffArrays, diffWordsWithSpace } from 'diff'
import { withPlainLineEnds } from '../shared/text.ts'

export interface Line {
  /** A `note` is no part of either text: a file's name, or the head of a hunk. */
  readonly kind: 'same' | 'added' | 'removed' | 'note'
  readonly text: string
  /** In the old text for a removed line, and in the new text for any other. */
  readonly number?: number
}

/** Milliseconds. Two long texts with little in common take quadratic time, and are then shown as replaced whole. */
const TIME_LIMIT = 500

function linesOf(text: unknown): string[] {
  const plain = withPlainLineEnds(text)
  return plain === '' ? [] : plain.replace(/\n$/, '').split('\n')
}

export function compare(before: unknown, after: unknown): Line[] {
  const [old, current] = [linesOf(before), linesOf(after)]
  const runs = diffArrays(old, current, { timeout: TIME_LIMIT }) ?? [
    { value: old, removed: true, added: false },
    { value: current, removed: false, added: true },
  ]
  let [oldNumber, newNumber] = [0, 0]
  return runs.flatMap(({ value, added, removed }) =>
    value.map((text): Line => {
      if (!added) oldNumber++
      if (!removed) newNumber++
      return { kind: added ? 'added' : removed ? 'removed' : 'same', text, number: removed ? oldNumber : newNumber }
    }),
  )
}

/** Models write patches by hand, with wrong counts or no heads at all, so this goes by each line's first character. */
export function readPatch(patch: unknown): Line[] {
  const texts = linesOf(patch)
  let [oldNumber, newNumber] = [Number.NaN, Number.NaN]
  let isInHead = false
  return texts.flatMap((text, index): Line[] => {
    const startsFile = text.startsWith('--- ') && texts[index + 1]?.startsWith('+++ ')
    if (text.startsWith('@@')) {
      const [, old, current] = /-(\d+)\S* \+(\d+)/.exec(text) ?? []
      ;[oldNumber, newNumber, isInHead] = [Number(old), Number(current), false]
      return [{ kind: 'note', text }]
    }
    if (text.startsWith('diff --git') || (startsFile && !isInHead)) {
      isInHead = true
      return [
        {
          kind: 'note',
          text: text.startsWith('diff') ? text.replace(/^.* b\//, '') : texts[index + 1]!.replace(/^\+\+\+ (?:b\/)?|\t.*/g, ''),
        },
      ]
    }
    if (isInHead && /^(?:index|new file|deleted file|---|\+\+\+) /.test(text)) return []
    if (!/^[-+ ]|^$/.test(text)) return [{ kind: 'note', text }]
    const kind = text.startsWith('+') ? 'added' : text.startsWith('-') ? 'removed' : 'same'
    const number = kind === 'removed' ? oldNumber : newNumber
    if (kind !== 'added') oldNumber++
    if (kind !== 'removed') newNumber++
    return [{ kind, text: text.slice(1), number: Number.isNaN(number) ? undefined : number }]
  })
}

export interface Piece {
  readonly text: string
  readonly isChanged: boolean
}

/** For lines that were edited, by index: their text in changed and unchanged pieces. A line that was rewritten has no entry. */
export function changedWords(lines: readonly Line[]): Map<number, Piece[]> {
  const pieces = new Map<number, Piece[]>()
  const endOf = (start: number, kind: Line['kind']): number => {
    let end = start
    while (lines[end]?.kind === kind) end++
    return end
  }
  for (let start = 0; start < lines.length;) {
    const middle = endOf(start, 'removed')
    const end = endOf(middle, 'added')
    for (let old = start, current = middle; old < middle && current < end; old++, current++) {
      const words = diffWordsWithSpace(lines[old]!.text, lines[current]!.text, { maxEditLength: 40 }) ?? []
      const kept = words.filter(word => !word.added && !word.removed).reduce((sum, word) => sum + word.value.trim().length, 0)
      if (2 * kept < Math.min(lines[old]!.text.trim().length, lines[current]!.text.trim().length) || kept === 0) continue
      pieces.set(
        old,
        words.filter(word => !word.added).map(word => ({ text: word.value, isChanged: word.removed })),
      )
      pieces.set(
        current,
        words.filter(word => !word.removed).map(word => ({ text: word.value, isChanged: word.added })),
      )
    }
    start = Math.max(end, start + 1)
  }
  return pieces
}
