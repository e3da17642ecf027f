// Picks a source's reader: by its first bytes where the format has a signature, and else by its name.
import { type Database, readInto, sizeOf } from '../engine/database.ts'
import { QueryError, type ReadOptions, type Source } from '../types.ts'
import { readDelimited } from './delimited.ts'
import { rowsOfJson, rowsOfLines, wrapperNote } from './json.ts'
import { valuesOfParquet } from './parquet.ts'
import type { Reader } from './reader.ts'
import { valuesOfSqlite } from './sqlite.ts'
import { decode } from './text.ts'
import { readValues, valuesOfRows } from './values.ts'
import { sheetAsCsv } from './xlsx.ts'

const BINARY_NAMES: Record<string, string> = {
  parquet: 'Parquet',
  xlsx: 'Excel',
  sqlite: 'SQLite',
  sqlite3: 'SQLite',
  db: 'SQLite',
}
const CHOICES = { decimal: ['.', ','], dateOrder: ['dmy', 'mdy'] }

function join(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(sizeOf(pieces))
  readInto(bytes, pieces.splice(0), 0)
  return bytes
}

function checkChoices(options: ReadOptions): void {
  for (const [key, choices] of Object.entries(CHOICES)) {
    const value = options[key as keyof typeof CHOICES]
    if (value !== undefined && !choices.includes(value))
      throw new QueryError('INVALID_ARGUMENT', `The option ${key} is "${choices.join('" or "')}", not ${JSON.stringify(value)}.`)
  }
}

export async function openReader(db: Database, { name, options, content }: Source): Promise<Reader> {
  checkChoices(options)
  if ('rows' in content) return readValues(db, valuesOfRows(content.rows), options)
  const { pieces, journal = [] } = content
  const signature = String.fromCharCode(...(pieces[0]?.subarray(0, 16) ?? []))
  const format = (options.format ?? name.split('.').at(-1)!).toLowerCase()
  const refuse = (problem: string): never => {
    throw new QueryError('DATA_INVALID', `${JSON.stringify(name)} ${problem}`)
  }

  if (signature === 'SQLite format 3\0')
    return readValues(db, await valuesOfSqlite(name, join(pieces), join(journal), options.table), options)
  if (signature.startsWith('PAR1') && format !== 'csv') return readValues(db, valuesOfParquet(join(pieces).buffer), options)
  if (signature.startsWith('PK\u0003\u0004')) {
    const { texts, note } = await sheetAsCsv(name, join(pieces).buffer, options.sheet)
    return { ...readDelimited(db, name, texts, { ...options, delimiter: ',', quote: '"' }), note }
  }
  if (signature.startsWith('\u00d0\u00cf\u0011\u00e0'))
    refuse('is an old .xls workbook, or has a password. Save it as .xlsx with none.')
  if (signature.startsWith('\u001f\u008b')) refuse('is compressed. Unpack it first.')
  if (Object.hasOwn(BINARY_NAMES, format))
    refuse(`is not in ${BINARY_NAMES[format]}'s format. If it is text, set the option format: "csv".`)

  const texts = decode(name, pieces, options.encoding)
  const isLines = format === 'jsonl' || format === 'ndjson'
  // A whole list is sometimes saved as .jsonl.
  if (isLines && !signature.trimStart().startsWith('[')) return readValues(db, valuesOfRows(rowsOfLines(name, texts)), options)
  if (format !== 'json' && !isLines) return readDelimited(db, name, texts, options)
  const rows = rowsOfJson(name, texts, options.table)
  return { ...readValues(db, valuesOfRows(rows), options), note: wrapperNote(name, rows) }
}
