// Between the SQL that its author wrote and the SQL that runs.
import type { Edit, QueryFailure } from './types.ts'

/** How much of a long line is shown on each side of the place. */
const CONTEXT = 60

export const applyEdits = (sql: string, edits: readonly Edit[]): string =>
  edits.reduceRight((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), sql)

export function offsetBeforeEdits(offset: number, edits: readonly Edit[]): number {
  for (const { start, end, text } of edits) {
    if (offset < start + text.length) return Math.min(offset, start)
    offset -= text.length - (end - start)
  }
  return offset
}

export function locate(sql: string, offset: number): { position: NonNullable<QueryFailure['position']>; excerpt: string } {
  const above = sql.slice(0, offset).split('\n')
  const before = above.at(-1)!
  const position = { line: above.length, column: before.length + 1 }
  const shown = before.slice(-CONTEXT).trimStart()
  const after = sql.slice(offset, offset + CONTEXT).split(/\r?\n/)[0]
  const excerpt = `At line ${position.line}, column ${position.column} of the query:\n  ${shown}${after}\n  ${' '.repeat(shown.length)}^`
  return { position, excerpt }
}
