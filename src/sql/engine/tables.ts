// A source as a table. Of a large one, only the columns that the first query names are loaded at first: that is most of the wait.
import { quoteName, quoteText } from '../tokens.ts'
import { messageOf, QueryError, type Source } from '../types.ts'
import { openReader } from '../readers/index.ts'
import type { Loaded, Reader } from '../readers/reader.ts'
import { type Database, type Pace, sizeOf } from './database.ts'
import { outOfMemory, parseError } from './errors.ts'

/** A file up to this size is loaded whole at once. */
const SMALL_BYTES = 4 * 1024 * 1024
const MOST_COLUMNS_LISTED = 100
const ABSENT = /absent column (\d+)\.(\d+)/

export interface Table {
  /** Loads at least the columns that have one of these names, or with none given, all. */
  readonly load: (words?: readonly string[]) => Promise<void>
  readonly isWhole: () => boolean
  /** A SELECT of every column. One that is absent raises an error if the query turns out to use it: see `absentColumn`. */
  readonly view: () => string
  /** Why the column could not be loaded. Undefined if that has not been tried. */
  readonly problem: (column: number) => QueryError | undefined
  readonly describe: () => string
  readonly drop: () => void
}

export function absentColumn(error: unknown): { table: number; column: number } | undefined {
  const found = ABSENT.exec(messageOf(error))
  return found ? { table: Number(found[1]), column: Number(found[2]) } : undefined
}

function readError(name: string, error: unknown): unknown {
  if (error instanceof QueryError || error instanceof WebAssembly.RuntimeError) return error
  const { kind, message } = parseError(error)
  return kind === 'Out of Memory'
    ? outOfMemory()
    : new QueryError('DATA_INVALID', `${JSON.stringify(name)} cannot be read, and may be damaged. ${message}`)
}

export async function openTable(db: Database, id: number, source: Source, pace: Pace): Promise<Table> {
  const { name } = source
  const isSmall = 'rows' in source.content || sizeOf(source.content.pieces) <= SMALL_BYTES
  const fail = (error: unknown): Promise<never> => Promise.reject(readError(name, error))
  let reader: Reader | undefined = await openReader(db, source).catch(fail)
  const { names, note } = reader
  let loaded: Loaded | undefined
  let queue = Promise.resolve()

  const isWhole = (): boolean => loaded?.columns.size === names.length
  const has = (wanted: readonly number[]): boolean => loaded !== undefined && wanted.every(index => loaded!.columns.has(index))

  function closeReader(): void {
    reader?.close()
    reader = undefined
  }

  /** A query that is still reading the table that this replaces keeps its snapshot. */
  async function loadColumns(wanted: readonly number[]): Promise<void> {
    if (has(wanted) || !reader) return
    const before = loaded
    // One that needs more than the first query did is likely to be followed by others.
    loaded = await reader.load(before ? [...names.keys()] : wanted, pace).catch(fail)
    if (before) db.execute(`DROP TABLE ${before.table}`)
    if (isWhole()) closeReader()
  }

  const shown = (): number[] => [...names.keys()].filter(index => !loaded?.columns.get(index)?.isPadding)

  return {
    isWhole,
    load(words) {
      const wanted = [...names.keys()].filter(index => !words || isSmall || words.includes(names[index]!.toLowerCase()))
      if (has(wanted)) return Promise.resolve()
      const loading = queue.then(() => loadColumns(wanted))
      queue = loading.catch(() => {})
      return loading
    },
    view() {
      const columns = shown().map(index => {
        const column = loaded!.columns.get(index)
        const absent = `error(${quoteText(`absent column ${id}.${index}`)})::${column?.type ?? 'VARCHAR'}`
        return `${column && !column.problem ? `c${index}` : absent} AS ${quoteName(names[index]!)}`
      })
      return `SELECT ${columns.join(', ') || 'NULL AS column0'} FROM memory.${loaded!.table}`
    },
    problem: column => loaded?.columns.get(column)?.problem,
    describe() {
      const listed = shown().map(index => {
        const { type, note: why } = loaded?.columns.get(index) ?? {}
        return [quoteName(names[index]!), type, why && `(${why})`].filter(Boolean).join(' ')
      })
      const more = listed.length > MOST_COLUMNS_LISTED ? `, and ${listed.length - MOST_COLUMNS_LISTED} more` : ''
      return `The columns of ${JSON.stringify(name)} are: ${listed.slice(0, MOST_COLUMNS_LISTED).join(', ')}${more}.${note ? ` ${note}` : ''}`
    },
    drop() {
      queue = queue.then(() => {
        closeReader()
        if (loaded) db.execute(`DROP TABLE ${loaded.table}`)
      })
    },
  }
}
