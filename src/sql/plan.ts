// Reads a query before the engine does: which sources it needs, and the edits that turn them and its parameters into plain SQL.
//
//   FROM 'data/sales.csv' WHERE year = ?    runs as    FROM temp."sales" WHERE year = (2024)
import { locate } from './position.ts'
import { literal, quoteName, type Token, tokenize } from './tokens.ts'
import { type Edit, type ErrorCode, QueryError, type ReadOptions } from './types.ts'

export type Origin = string | Blob | readonly unknown[]
export type TableOption = Origin | (ReadOptions & { readonly from: Origin })

/** Read options given here apply to every file of the query. */
export interface QueryOptions extends ReadOptions {
  readonly params?: readonly unknown[] | Readonly<Record<string, unknown>>
  readonly tables?: Readonly<Record<string, TableOption | null | undefined>>
}

export interface PlannedSource {
  readonly view: string
  readonly from: Origin
  readonly options: ReadOptions
}

export interface Plan {
  readonly sql: string
  readonly edits: readonly Edit[]
  readonly words: readonly string[]
  readonly sources: readonly PlannedSource[]
}

const setOf = (words: string): Set<string> => new Set(words.split(' '))

const READING = setOf('select with from values table describe desc summarize pivot unpivot show explain (')
const BEFORE_TABLE = setOf('from join table describe summarize pivot unpivot')
const AFTER_TABLES = setOf('select where group having order limit window qualify union except intersect')
/** In these calls FROM separates arguments: `extract(year FROM '2024-01-01')`. */
const FROM_IN_CALL = setOf('extract trim substring overlay')
const FILE_NAME = /\.(csv|tsv|tab|txt|json|jsonl|ndjson|parquet|xlsx|xlsm|sqlite3?|db)$/i
const READ_OPTIONS = setOf('format sheet table encoding delimiter quote skip header decimal dateOrder text')

/** DuckDB's own readers, which models write by habit, and the names that they have for our options. */
const READER = /^(?:read_(csv|json|ndjson|parquet|xlsx)(?:_auto)?|(parquet)_scan)$/
const READER_OPTIONS: Record<string, keyof ReadOptions | undefined> = {
  delim: 'delimiter',
  sep: 'delimiter',
  decimal_separator: 'decimal',
  all_varchar: 'text',
  // These only tune DuckDB's own guessing.
  auto_detect: undefined,
  sample_size: undefined,
  null_padding: undefined,
  format: undefined,
}

const keyword = (token?: Token): string => (token?.kind === 'word' || token?.kind === 'symbol' ? token.value.toLowerCase() : '')
const isOrigin = (value: unknown): value is Origin => typeof value === 'string' || value instanceof Blob || Array.isArray(value)
const readOptionsOf = (given: object): ReadOptions =>
  Object.fromEntries(Object.entries(given).filter(([key, value]) => READ_OPTIONS.has(key) && value != null))

/** The indexes of the tokens that stand where a table may. */
function tablePlaces(tokens: readonly Token[]): Set<number> {
  const places = new Set<number>()
  const levels = [{ call: '', inTables: false }]
  for (const [at, token] of tokens.entries()) {
    const [word, before, level] = [keyword(token), keyword(tokens[at - 1]), levels.at(-1)!]
    if (['(', '[', '{'].includes(word)) {
      levels.push({ call: before, inTables: places.has(at) })
      if (places.has(at)) places.add(at + 1)
    } else if ([')', ']', '}'].includes(word) && levels.length > 1) levels.pop()
    else if (AFTER_TABLES.has(word) || word === 'values') level.inTables = false
    else if (word === 'from' && (FROM_IN_CALL.has(level.call) || before === 'distinct')) continue
    else if (BEFORE_TABLE.has(word) || (word === ',' && level.inTables)) {
      level.inTables ||= word === 'from'
      places.add(at + 1)
    }
  }
  return places
}

/** Throws a `QueryError` for what is wrong before any file is read. */
export function planQuery(sql: string, given?: QueryOptions | null): Plan {
  if (typeof sql !== 'string') throw new QueryError('INVALID_ARGUMENT', 'A query is SQL text.')
  if (Array.isArray(given)) throw new QueryError('INVALID_ARGUMENT', 'Give parameters as { params: [...] }.')
  const { params = [], tables = {}, ...rest } = given ?? {}
  const shared = readOptionsOf(rest)
  const tokens = tokenize(sql)
  const edits: Edit[] = []
  const sources: PlannedSource[] = []

  function fail(code: ErrorCode, token: Token, message: string): never {
    const { position, excerpt } = locate(sql, token.start)
    throw new QueryError(code, `${message}\n${excerpt}`, position)
  }

  while (keyword(tokens.at(-1)) === ';') tokens.pop()
  if (!tokens[0]) throw new QueryError('INVALID_ARGUMENT', 'The query is empty.')
  if (!READING.has(keyword(tokens[0]))) fail('SQL_READ_ONLY', tokens[0], 'Queries only read: begin with SELECT, WITH or FROM.')
  const second = tokens.find(token => keyword(token) === ';')
  if (second) fail('SQL_READ_ONLY', second, 'A query is one statement.')

  const values = new Map<Token, unknown>()
  let unnumbered = 0
  for (const token of tokens.filter(({ kind }) => kind === 'parameter')) {
    const name = token.value.slice(1) || String(++unnumbered)
    const key = Array.isArray(params) ? Number(name) - 1 : name
    if (!Object.hasOwn(Object(params), key)) fail('INVALID_ARGUMENT', token, `options.params has no value for parameter ${name}.`)
    values.set(token, Object(params)[key])
  }
  if (Array.isArray(params) && values.size === unnumbered && params.length > unnumbered)
    throw new QueryError('INVALID_ARGUMENT', `options.params has ${params.length} values, but the query has ${unnumbered} "?".`)

  const words = new Set(tokens.filter(({ kind }) => kind !== 'symbol').map(({ value }) => value.toLowerCase()))
  const taken = new Set(Object.keys(tables).map(name => name.toLowerCase()))
  for (const [view, table] of Object.entries(tables).filter(([name]) => words.has(name.toLowerCase()))) {
    const { from, ...options } = isOrigin(table) ? { from: table } : { ...table }
    if (!isOrigin(from))
      throw new QueryError('INVALID_ARGUMENT', `options.tables.${view} must be a path, a File, an array of rows or { from }.`)
    sources.push({ view, from, options: { ...shared, ...readOptionsOf(options) } })
  }

  /** The view has the file's name without its ending, as in DuckDB, so `sales.region` works. */
  function addFile(from: string, own: ReadOptions, first: Token, last: Token): void {
    const options = { ...shared, ...own }
    const stem = from.split(/[\\/]/).at(-1)!.split('.')[0] || 'file'
    let view = sources.find(source => source.view === from || (source.from === from && isSame(source.options, options)))?.view
    if (view === undefined) {
      for (view = stem; taken.has(view.toLowerCase());) view += '_'
      taken.add(view.toLowerCase())
      sources.push({ view, from, options })
    }
    edits.push({ start: first.start, end: last.end, text: ` temp.${quoteName(view)} ` })
  }

  function textOf(token?: Token): string | undefined {
    const value = token?.kind === 'string' ? token.value : values.get(token!)
    return typeof value === 'string' ? value : undefined
  }

  /** Reads `read_csv('a.csv', header = true)`, and gives the index of its last token. */
  function addReader(at: number, format: string): number {
    const path =
      textOf(tokens[at + 2]) ?? fail('SQL_ERROR', tokens[at]!, 'Name one file here. Join several with UNION ALL BY NAME.')
    const options: Record<string, unknown> = { format }
    let end = at + 3
    while (keyword(tokens[end]) === ',' && tokens[end + 1]) {
      const name = tokens[end + 1]!
      const key = Object.hasOwn(READER_OPTIONS, keyword(name)) ? READER_OPTIONS[keyword(name)] : keyword(name)
      if (key && !READ_OPTIONS.has(key))
        fail('SQL_ERROR', name, `There is no option ${name.value} here. Write FROM '${path}', and cast columns in the query.`)
      for (end += 2; [':', '=', '>'].includes(keyword(tokens[end]));) end++
      const value = tokens[end++]
      const constant = value?.kind === 'number' ? Number(value.value) : keyword(value) === 'true'
      if (key) options[key] = textOf(value)?.replace(/^\\t$/, '\t') ?? constant
    }
    if (keyword(tokens[end]) !== ')') fail('SQL_ERROR', tokens[at]!, `This call is not understood. Write FROM '${path}'.`)
    addFile(path, options, tokens[at]!, tokens[end]!)
    return end
  }

  const places = tablePlaces(tokens)
  for (let at = 0; at < tokens.length; at++) {
    const [token, next, afterNext] = [tokens[at]!, tokens[at + 1], tokens[at + 2]]
    const reader = keyword(next) === '(' ? READER.exec(keyword(token)) : null
    const isQuotedFile = token.kind === 'name' && FILE_NAME.test(token.value)
    const path = isQuotedFile ? token.value : textOf(token)
    const bare = token.kind === 'word' && keyword(next) === '.' && afterNext ? sql.slice(token.start, afterNext.end) : ''
    if (places.has(at) && reader) at = addReader(at, reader[1] ?? reader[2]!)
    else if (places.has(at) && path !== undefined) addFile(path, {}, token, token)
    else if (places.has(at) && FILE_NAME.test(bare)) addFile(bare, {}, token, tokens[(at += 2)]!)
    else if (token.kind === 'parameter') {
      const value = values.get(token)
      const isList = Array.isArray(value) || value instanceof Set
      const fillsIn = isList && keyword(tokens[at - 2]) === 'in' && keyword(tokens[at - 1]) === '(' && keyword(next) === ')'
      const text = fillsIn ? `SELECT unnest(${literal(value)})` : isList ? ` ${literal(value)}` : ` (${literal(value)})`
      edits.push({ start: token.start, end: token.end, text })
    }
  }
  return { sql, edits, words: [...words], sources }
}

const isSame = (first: ReadOptions, second: ReadOptions): boolean => JSON.stringify(first) === JSON.stringify(second)
