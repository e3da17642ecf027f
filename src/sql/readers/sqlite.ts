// One table of a SQLite file.
import initSqlJs, { type SqlJsStatic } from 'sql.js'
import wasm from 'sql.js/dist/sql-wasm-browser.wasm'
import { quoteName } from '../tokens.ts'
import { optionHint, QueryError } from '../types.ts'
import type { Values } from './values.ts'

const [JOURNAL_HEADER, FRAME_HEADER] = [32, 24]
let library: Promise<SqlJsStatic> | undefined

/**
 * While a program has the database open, its newest rows are only in the write-ahead log: a list of frames, each a page.
 * A frame counts if it has the log's salt and a commit comes at or after it. See sqlite.org/fileformat2.html#walformat.
 */
function withJournal(database: Uint8Array, journal: Uint8Array): Uint8Array {
  if (journal.length < JOURNAL_HEADER) return database
  const view = new DataView(journal.buffer, journal.byteOffset, journal.length)
  const pageSize = view.getUint32(8)
  const frames: number[] = []
  for (let at = JOURNAL_HEADER; at + FRAME_HEADER + pageSize <= journal.length; at += FRAME_HEADER + pageSize) {
    if (view.getBigUint64(at + 8) !== view.getBigUint64(16)) break
    frames.push(at)
  }
  const committed = frames.slice(0, frames.findLastIndex(at => view.getUint32(at + 4) > 0) + 1)
  if (committed.length === 0) return database
  const merged = new Uint8Array(view.getUint32(committed.at(-1)! + 4) * pageSize)
  merged.set(database.subarray(0, merged.length))
  for (const at of committed) {
    const offset = (view.getUint32(at) - 1) * pageSize
    if (offset < merged.length) merged.set(journal.subarray(at + FRAME_HEADER, at + FRAME_HEADER + pageSize), offset)
  }
  return merged
}

export async function valuesOfSqlite(name: string, file: Uint8Array, journal: Uint8Array, wanted?: string): Promise<Values> {
  const { Database } = await (library ??= initSqlJs({ wasmBinary: wasm.buffer, locateFile: path => path }))
  const db = new Database(withJournal(file, journal))
  const column = (sql: string): unknown[] => {
    const statement = db.prepare(sql)
    const values: unknown[] = []
    // The declarations lack the second parameter.
    const get = statement.get.bind(statement) as (parameters: null, config: object) => unknown[]
    while (statement.step()) values.push(get(null, { useBigInt: true })[0])
    statement.free()
    return values
  }
  try {
    const tables = column(
      "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'",
    ) as string[]
    const table =
      wanted === undefined && tables.length === 1 ? tables[0] : tables.find(each => each.toLowerCase() === wanted?.toLowerCase())
    if (table === undefined) {
      const problem = wanted === undefined ? 'is a database: the option table picks from it' : `has no table "${wanted}"`
      const hint = optionHint(name, `table: ${JSON.stringify(tables[0] ?? '')}`)
      const code = wanted === undefined ? 'DATA_AMBIGUOUS' : 'DATA_INVALID'
      throw new QueryError(code, `${JSON.stringify(name)} ${problem}. Its tables are: ${tables.join(', ') || 'none'}. ${hint}`)
    }
    // SQLite could read one column from an index, and so in another order than the rest. A copy has no index.
    db.run(`CREATE TEMP TABLE "dsh copy" AS SELECT * FROM main.${quoteName(table)}`)
    const names = column(`SELECT name FROM pragma_table_info('dsh copy')`) as string[]
    return { names, read: at => column(`SELECT ${quoteName(names[at]!)} FROM "dsh copy"`), close: () => db.close() }
  } catch (error) {
    db.close()
    throw error
  }
}
