// Turns lines, columns and whole texts into CodeMirror's offsets.
import type { Diagnostic } from '@codemirror/lint'
import type { Text } from '@codemirror/state'
import type { PlacedFinding } from '../../../contract/calls/editor.ts'
import type { Position } from '../../../contract/source.ts'

/** A position past the end of its line, or of the text, is taken as that end. */
export function offsetOf(doc: Text, { line, column }: Position): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)))
  return Math.min(from + Math.max(0, column - 1), to)
}

/** A finding has only a start, so the mark covers the word there, or else one character. */
export function diagnosticOf(doc: Text, finding: PlacedFinding): Diagnostic {
  const from = offsetOf(doc, finding)
  const [marked = ''] = /^(?:[\p{L}\p{N}_$-]+|.)/u.exec(doc.sliceString(from, doc.lineAt(from).to)) ?? []
  const { severity, rule, message, fix } = finding
  return { from, to: from + marked.length, severity, source: rule, message: `${message} ${fix}` }
}

/** The one replacement that leaves the common start and end alone, so that the cursor and the scroll position stay. */
export function changeBetween(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length)
  let start = 0
  while (start < shorter && before[start] === after[start]) start++
  let end = 0
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) }
}
