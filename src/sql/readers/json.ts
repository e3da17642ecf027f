// The rows of a JSON or JSON Lines file.
import { messageOf, optionHint, QueryError } from '../types.ts'
import { isRecord } from './values.ts'

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|[-\d][\d.eE+-]*/g

/** An integer too long for a number goes in quotes, so that an id keeps every digit. Python writes NaN, which JSON lacks. */
function mend(token: string): string {
  if (/^(NaN|-?Infinity)$/.test(token)) return 'null'
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token
}

const parse = (text: string): unknown =>
  JSON.parse(/\d{16}|NaN|Infinity/.test(text) ? text.replace(STRING_OR_NUMBER, mend) : text)

export function rowsOfLines(name: string, texts: Iterable<string>): unknown[] {
  const rows: unknown[] = []
  let [number, rest] = [0, '']
  function add(line: string): void {
    number++
    try {
      if (line.trim()) rows.push(parse(line))
    } catch (error) {
      throw new QueryError('DATA_INVALID', `Line ${number} of ${JSON.stringify(name)} is not JSON. ${messageOf(error)}`)
    }
  }
  for (const text of texts) {
    const lines = (rest + text).split('\n')
    rest = lines.pop()!
    lines.forEach(add)
  }
  add(rest)
  return rows
}

/** A list is the rows. An object is one row, as in DuckDB, unless `table` names the list in it. */
export function rowsOfJson(name: string, texts: Iterable<string>, table?: string): unknown[] {
  const text = [...texts].join('')
  let value: unknown
  try {
    value = parse(text)
  } catch (error) {
    // JSON Lines are often saved as .json.
    if (/^\s*([{[].*[}\]]\s*\n\s*[{[]|$)/.test(text)) return rowsOfLines(name, [text])
    throw new QueryError('DATA_INVALID', `${JSON.stringify(name)} is not JSON. ${messageOf(error)}`)
  }
  if (Array.isArray(value)) return value
  if (table === undefined || !isRecord(value)) return [value]
  const rows = table.split('.').reduce((inner: unknown, key) => Object(inner)[key], value)
  if (Array.isArray(rows)) return rows
  throw new QueryError(
    'DATA_INVALID',
    `${JSON.stringify(name)} has no list "${table}". Its keys are: ${Object.keys(value).join(', ')}.`,
  )
}

/** For the error of a query that took a wrapper such as `{ "data": [...] }` for its rows. */
export function wrapperNote(name: string, rows: readonly unknown[]): string | undefined {
  const [only] = rows
  const key = rows.length === 1 && isRecord(only) ? Object.keys(only).find(each => isRecord(Object(only[each])[0])) : undefined
  return key && `It is one object. For the rows of its list "${key}": ${optionHint(name, `table: ${JSON.stringify(key)}`)}`
}
