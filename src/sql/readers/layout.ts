// Finds from the first rows of delimited text how it is laid out: its delimiter, any title above the header, and the header.
import Papa from 'papaparse'
import type { ReadOptions } from '../types.ts'
import { fits, isTyped, MISSING } from './formats.ts'

export interface Layout {
  readonly delimiter: string
  /** A blank for each column, if there is no header. */
  readonly header: readonly string[]
  /** The offset in the text of the first row of data, and those rows as far as the text goes. */
  readonly start: number
  readonly rows: readonly (readonly string[])[]
}

interface Line {
  readonly cells: string[]
  readonly start: number
  readonly end: number
}

/** Where two fit equally, the comma is the likelier to be part of a value. */
const DELIMITERS = ['\t', ';', '|', ',']
const LINES_JUDGED = 100

function linesOf(text: string, from: number, delimiter: string, quote = '"', most = Infinity): Line[] {
  const lines: Line[] = []
  let start = from
  Papa.parse<string[]>(text.slice(from), {
    delimiter,
    newline: '\n',
    quoteChar: quote || '\0',
    step({ data, meta }, parser) {
      // After a space, a quote is not one to this parser, though it is to DuckDB's.
      const cells = data.map(cell => (quote && cell.startsWith(' "') ? cell.trim().replace(/^"(.*)"$/, '$1') : cell).trim())
      if (cells.some(Boolean)) lines.push({ cells, start, end: from + meta.cursor })
      start = from + meta.cursor
      if (lines.length >= most) parser.abort()
    },
  })
  return lines
}

/** The share of the lines that have the commonest number of cells, of those above one. */
function regularity(lines: readonly Line[]): number {
  const counts = new Map<number, number>()
  for (const { cells } of lines) if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1)
  return Math.max(0, ...counts.values()) / Math.max(lines.length, 1)
}

function findDelimiter(text: string, from: number, quote?: string): string {
  const scored = DELIMITERS.map(delimiter => {
    const lines = linesOf(text, from, delimiter, quote, LINES_JUDGED)
    const split = lines.filter(({ cells }) => cells.length > 1).length
    // One that most lines lack is part of the values of a single column.
    return { delimiter, score: split * 2 >= lines.length || lines[0]!.cells.length > 1 ? regularity(lines) : 0 }
  })
  const best = scored.reduce((first, second) => (second.score > first.score ? second : first))
  return best.score > 0 ? best.delimiter : SINGLE_COLUMN
}

/** The unit separator, which text does not hold. */
const SINGLE_COLUMN = '\u001f'

const widthOf = ({ cells }: Line): number => cells.findLastIndex(Boolean) + 1
const isWords = ({ cells }: Line): boolean => !cells.some(cell => cell && isTyped(cell))

/** The index of the table's first line. A title has fewer cells than the table, or an empty line under it. */
function findTop(lines: readonly Line[]): number {
  const margin = Math.min(...lines.map(({ cells }) => cells.findIndex(Boolean)))
  const widest = Math.max(...lines.map(widthOf))
  const fillsHalf = (line: Line): boolean => line.cells.filter(Boolean).length * 2 >= widest - margin
  const first = lines.findIndex(line => fillsHalf(line) && (widthOf(line) - margin) * 2 > widest - margin)
  // Words across the whole width, with numbers right under them, are a header beyond doubt. What looks like one higher up is not.
  const isHeader = (line: Line, at: number): boolean =>
    widthOf(line) === widest && fillsHalf(line) && isWords(line) && at + 1 < lines.length && !isWords(lines[at + 1]!)
  const certain = lines.findIndex(isHeader)
  const above = lines.slice(0, Math.max(certain, 0))
  const isSetApart = certain > 0 && lines[certain - 1]!.end < lines[certain]!.start && certain <= 5 && !isHeaderOfRows(above)
  const isTitle = above.every(line => widthOf(line) < widest) && !isHeaderOfRows(above)
  return certain >= 0 && (isTitle || isSetApart) ? certain : Math.max(first, 0)
}

/** Whether these lines are themselves a table, which must not be passed over as a title. */
const isHeaderOfRows = (lines: readonly Line[]): boolean =>
  lines.some((line, at) => widthOf(line) > 2 && isWords(line) && at + 1 < lines.length && widthOf(lines[at + 1]!) > 2)

/** A first line is data if it has numbers or dates wherever the lines below do. Years are the exception: `country,2023,2024`. */
function isData(first: Line, below: readonly Line[]): boolean {
  const isEmpty = (cell = ''): boolean => cell === '' || fits(MISSING, cell)
  const typed = [...first.cells.keys()].filter(
    at => below.some(({ cells }) => !isEmpty(cells[at])) && below.every(({ cells }) => isEmpty(cells[at]) || isTyped(cells[at]!)),
  )
  const cells = typed.map(at => first.cells[at]!).filter(cell => !isEmpty(cell))
  const isPeriod = (cell: string): boolean => /^(19|20)\d\d$|^\d+[-/]\w+[-/]\d+$/.test(cell)
  const areHeadings =
    cells.length > 1 && new Set(cells).size === cells.length && cells.every(isPeriod) && !isTyped(first.cells[0]!)
  return cells.length > 0 && cells.every(isTyped) && !areHeadings
}

/** `text` is the start of the file, in whole lines. */
export function findLayout(text: string, options: ReadOptions): Layout {
  // Excel's way to name the delimiter.
  const declared = /^"?sep=(.)"?\n/i.exec(text)
  const skipped =
    options.skip === undefined ? undefined : text.split('\n', options.skip).reduce((sum, line) => sum + line.length + 1, 0)
  const from = skipped ?? declared?.[0].length ?? 0
  const delimiter = options.delimiter ?? declared?.[1] ?? findDelimiter(text, from, options.quote)
  const lines = linesOf(text, from, delimiter, options.quote)
  if (lines.length === 0) return { delimiter, header: [], start: text.length, rows: [] }

  const top = skipped === undefined && options.header !== false ? findTop(lines.slice(0, LINES_JUDGED)) : 0
  const first = lines[top]!
  const hasHeader = options.header ?? !isData(first, lines.slice(top + 1, LINES_JUDGED))
  // One word above `1,5` and `2,5` is the header of one column.
  if (!hasHeader && top === 1 && widthOf(first) === 2 && lines[0]!.cells.length === 1 && !options.delimiter)
    return findLayout(text, { ...options, delimiter: SINGLE_COLUMN })

  const rows = lines.slice(top + Number(hasHeader)).map(({ cells }) => cells)
  // Columns past the header's end are real if every row has them. In a few rows they are a stray delimiter, which is an error.
  const least = rows.reduce((width, cells) => Math.min(width, cells.length), rows[0]?.length ?? 0)
  const header = Array.from({ length: Math.max(first.cells.length, least) }, (_, at) => (hasHeader && first.cells[at]) || '')
  return { delimiter, header, start: hasHeader ? first.end : first.start, rows }
}
