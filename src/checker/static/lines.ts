// Offsets in a text, as lines, columns and excerpts.
import type { Finding } from '../../contract/finding.ts'

const EXCERPT_CHARACTERS = 160

export type Place = Pick<Finding, 'line' | 'column' | 'excerpt' | 'caret'>

export class Lines {
  private readonly starts = [0]

  constructor(private readonly text: string) {
    for (const end of text.matchAll(/\r\n?|\n/g)) this.starts.push(end.index + end[0].length)
  }

  /** Counted from 1, without its line break. */
  textOf(line: number): string {
    return this.text.slice(this.starts[line - 1] ?? this.text.length, this.starts[line]).replace(/[\r\n]+$/, '')
  }

  offsetOf(line: number, column: number): number {
    return (this.starts[line - 1] ?? this.text.length) + Math.min(Math.max(column - 1, 0), this.textOf(line).length)
  }

  placeOf(offset: number): Place {
    const line = this.starts.findLastIndex(start => start <= offset) + 1
    const index = offset - this.starts[line - 1]!
    const text = this.textOf(line)
    const indent = text.length - text.trimStart().length
    const from = Math.min(index, Math.max(indent, Math.min(index - EXCERPT_CHARACTERS / 2, text.length - EXCERPT_CHARACTERS)))
    const excerpt = text
      .slice(from, from + EXCERPT_CHARACTERS)
      .trimEnd()
      .toWellFormed()
    return { line, column: index + 1, excerpt, caret: index - from }
  }
}

/** A piece of source, short enough to quote in a message. */
export function quoted(code: string): string {
  const flat = code.replace(/\s+/g, ' ').trim()
  return flat.length > 60 ? `${flat.slice(0, 59).toWellFormed()}…` : flat
}
