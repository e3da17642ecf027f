// Splits SQL as DuckDB does, as far as telling names, strings and placeholders apart. And the way back: values as SQL.
import { QueryError } from './types.ts'

export interface Token {
  /** `word` is a keyword or a bare name, and `name` one in double quotes. */
  readonly kind: 'word' | 'name' | 'string' | 'number' | 'parameter' | 'symbol'
  /** Without its quotes. */
  readonly value: string
  readonly start: number
  readonly end: number
}

const TOKEN = new RegExp(
  [
    /\s+|--.*/,
    /(?<comment>\/\*)/,
    /[eE]'(?<escaped>(?:[^'\\]|\\[^]|'')*)'/,
    /'(?<string>(?:[^']|'')*)'/,
    /\$(?<tag>[A-Za-z_]\w*|)\$(?<dollar>[^]*?)\$\k<tag>\$/,
    /"(?<name>(?:[^"]|"")*)"/,
    /(?<parameter>\?\d*|\$\w+)/,
    /(?<number>\d[\d_]*(?:\.\d*)?)/,
    /(?<word>[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*)/,
    /(?<symbol>[^])/,
  ]
    .map(part => part.source)
    .join('|'),
  'y',
)

/** Block comments nest. */
function endOfComment(sql: string, start: number): number {
  let depth = 0
  for (const mark of sql.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1
    if (depth === 0) return start + mark.index + 2
  }
  return sql.length
}

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = []
  for (let start = 0; start < sql.length;) {
    TOKEN.lastIndex = start
    const { comment, escaped, string, dollar, name, parameter, number, word, symbol } = TOKEN.exec(sql)!.groups!
    const end = comment ? endOfComment(sql, start) : TOKEN.lastIndex
    const values = {
      string: dollar ?? (string ?? escaped)?.replaceAll("''", "'"),
      name: name?.replaceAll('""', '"'),
      parameter,
      number,
      word,
      symbol,
    }
    for (const [kind, value] of Object.entries(values))
      if (value !== undefined) tokens.push({ kind: kind as Token['kind'], value, start, end })
    start = end
  }
  return tokens
}

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`
export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`

/** A parameter as a constant. DuckDB's prepared statements take no lists or dates from JavaScript, and cannot be cancelled. */
export function literal(value: unknown): string {
  if (value === null || value === undefined) return 'NULL'
  if (typeof value === 'string') return value.split('\0').map(quoteText).join(' || chr(0) || ')
  if (typeof value === 'number' && !Number.isFinite(value)) return `'${value}'::DOUBLE`
  if (['number', 'bigint', 'boolean'].includes(typeof value)) return String(value)
  if (value instanceof Date && !Number.isNaN(value.getTime())) return `${quoteText(value.toISOString())}::TIMESTAMP_MS`
  if (Array.isArray(value) || value instanceof Set) return `[${Array.from(value, literal).join(', ')}]`
  throw new QueryError(
    'INVALID_ARGUMENT',
    'A parameter must be text, a number, a boolean, null, a valid Date or a list of those.',
  )
}
