// DuckDB's errors, said so that one repair is enough: the place in the author's SQL, and the columns that its tables have.
import { megabytes } from '../../contract/limits.ts'
import { QUERY_LIMITS } from '../limits.ts'
import { applyEdits, locate, offsetBeforeEdits } from '../position.ts'
import { messageOf, QueryError, type Statement } from '../types.ts'

export interface DuckError {
  readonly kind: string
  readonly message: string
  readonly position?: number
}

/** With `errors_as_json`, most messages are JSON, some after a prefix. */
export function parseError(error: unknown): DuckError {
  const text = messageOf(error)
  try {
    const { exception_type: kind, exception_message: message, position } = JSON.parse(text.slice(text.indexOf('{"')))
    return { kind, message, position: position === undefined ? undefined : Number(position) }
  } catch {
    return { kind: /^([\w ]+) Error/.exec(text)?.[1] ?? '', message: text }
  }
}

export const outOfMemory = (): QueryError =>
  new QueryError(
    'SQL_TOO_LARGE',
    `The query needs more than the ${megabytes(QUERY_LIMITS.memoryBytes)} of memory that it may use. Name fewer columns, or filter earlier.`,
  )

function reword(message: string): string {
  const extension = /(?:in the|extension ')\s?(\w+)(?: extension|')/.exec(message)?.[1]
  const first = message.split('\n')[0]!
  if (extension === 'icu') return `Time zones are not available here. Use TIMESTAMP: times that came with a zone are in UTC.`
  if (extension === 'json')
    return `JSON functions are not available here. Nested values are already structs and lists: a.b, unnest(c).`
  if (extension) return `${first.split(', but')[0]}. DuckDB's ${extension} extension is not available here.`
  // Up to forty overloads would follow.
  return message
    .replace(/\n\s*Candidate functions:[^]*/, '')
    .replace(/\nDid you mean "(pg_|sqlite_|duckdb_|t\d)[^]*/, '')
    .trim()
}

/** `tables` has a sentence on each table of the query. */
export function sqlError(error: unknown, { sql, edits }: Statement, tables: readonly string[]): QueryError {
  const { kind, message, position } = parseError(error)
  if (kind === 'Out of Memory') return outOfMemory()
  if (/read-only mode|Can only (delete|update)|is not an? table/.test(message))
    return new QueryError('SQL_READ_ONLY', 'Queries only read.')
  const ran = applyEdits(sql, edits)
  // The parser counts characters, and all later stages count bytes.
  const before =
    kind === 'Parser'
      ? [...ran].slice(0, position).join('')
      : new TextDecoder().decode(new TextEncoder().encode(ran).subarray(0, position))
  const place = position === undefined ? undefined : locate(sql, offsetBeforeEdits(before.length, edits))
  const hint =
    /^Table with name|file system operations/.test(message) && `A file is named in single quotes, as in FROM 'sales.csv'.`
  return new QueryError(
    'SQL_ERROR',
    [reword(message), place?.excerpt, hint, ...tables].filter(Boolean).join('\n'),
    place?.position,
  )
}
