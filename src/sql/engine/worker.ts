// The engine's entry, in a worker inside a card's sandbox: holds the sources, and runs the queries.
import { QUERY_LIMITS } from '../limits.ts'
import { applyEdits } from '../position.ts'
import { quoteName } from '../tokens.ts'
import { type FromEngine, messageOf, QueryError, type Result, type Statement, timedOut, type ToEngine } from '../types.ts'
import { type Connection, type Database, openDatabase, type Pace } from './database.ts'
import { parseError, sqlError } from './errors.ts'
import { resultOf } from './results.ts'
import { absentColumn, openTable, type Table } from './tables.ts'

/** After this long with no query, the columns that no query has named are loaded too. */
const REST_MS = 1500
/** These need every column's type, though they name none. */
const NEED_ALL = ['describe', 'summarize', 'show', 'columns', 'natural', 'pivot', 'unpivot', 'union', 'except', 'intersect']

const port = self as unknown as { postMessage(message: FromEngine): void; onmessage(event: { data: ToEngine }): void }
const tables = new Map<number, Promise<Table>>()
const running = new Map<number, AbortController>()
let database: Promise<Database>
let rest: ReturnType<typeof setTimeout> | undefined

/** Lets messages and other queries in. A timer would be held back by 4 ms, and by far more in a hidden tab. */
const nextTask = (): Promise<void> =>
  new Promise(resolve => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => resolve(port1.close())
    port2.postMessage(null)
  })

/** Queries that are being answered now. Loading waits for them, since one of its slices takes as long as several queries. */
const answering = new Set<Promise<unknown>>()
const LOAD_YIELDS_MS = 200

const loadingPace: Pace = async slice => {
  await nextTask()
  if (answering.size > 0)
    await Promise.race([Promise.allSettled(answering), new Promise(resolve => setTimeout(resolve, LOAD_YIELDS_MS))])
  return slice()
}

/** Only the query's own slices count against its time. Small slices follow each other with no pause. */
function queryPace(id: number, signal: AbortSignal): Pace {
  let [spent, pauseAt] = [0, 20]
  return async slice => {
    if (spent >= pauseAt) {
      await nextTask()
      pauseAt = spent + 20
    }
    signal.throwIfAborted()
    if (spent > QUERY_LIMITS.ms) throw timedOut()
    const start = performance.now()
    port.postMessage({ type: 'working', id })
    try {
      return slice()
    } finally {
      port.postMessage({ type: 'working' })
      spent += performance.now() - start
    }
  }
}

/** DuckDB's own need its time zone extension. The day is the reader's, and instants are in UTC. */
function defineClock(connection: Connection, words: readonly string[]): void {
  const now = new Date()
  const today = `() AS DATE '${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}'`
  const instant = `() AS '${now.toISOString()}'::TIMESTAMP_MS`
  const macros = {
    current_date: `"current_date"${today}`,
    today: `today${today}`,
    now: `now${instant}`,
    current_timestamp: `get_current_timestamp${instant}`,
    to_timestamp: 'to_timestamp(seconds) AS epoch_ms((seconds * 1000.0)::BIGINT)::TIMESTAMP_MS',
  }
  for (const [word, macro] of Object.entries(macros)) if (words.includes(word)) connection.execute(`CREATE TEMP MACRO ${macro}`)
}

async function answer(db: Database, statement: Statement, used: ReadonlyMap<number, Table>, pace: Pace): Promise<Result> {
  const sql = applyEdits(statement.sql, statement.edits)
  const connection = db.connect()
  try {
    for (const [view, id] of Object.entries(statement.views))
      connection.execute(`CREATE TEMP VIEW ${quoteName(view)} AS ${used.get(id)!.view()}`)
    defineClock(connection, statement.words)
    connection.execute('BEGIN TRANSACTION READ ONLY')
    if (statement.bindOnly) {
      connection.bind(sql)
      return { columns: [], rows: [] }
    }
    let values = 0
    const rows = await connection.query(sql, pace, batch => {
      if ((values += batch.numRows * batch.numCols) <= QUERY_LIMITS.values) return
      const most = QUERY_LIMITS.values.toLocaleString('en')
      throw new QueryError('SQL_TOO_LARGE', `The result has over ${most} values (rows × columns). Group it, or add a LIMIT.`)
    })
    return resultOf(rows)
  } finally {
    connection.close()
  }
}

async function run(id: number, statement: Statement, signal: AbortSignal): Promise<Result> {
  const db = await database
  const used = new Map(await Promise.all(Object.values(statement.views).map(async key => [key, await tables.get(key)!] as const)))
  const words = NEED_ALL.some(word => statement.words.includes(word)) ? undefined : statement.words
  for (const table of used.values()) await table.load(words)
  const pace = queryPace(id, signal)
  for (;;) {
    const partial = [...used.values()].filter(table => !table.isWhole())
    const attempt = answer(db, statement, used, pace)
    answering.add(attempt)
    const outcome = await attempt.then(
      result => ({ result }),
      (error: unknown) => ({ error }),
    )
    answering.delete(attempt)
    if ('result' in outcome) return outcome.result
    const { error } = outcome
    if (error instanceof QueryError || isFatal(error) || signal.aborted) throw error
    const absent = absentColumn(error)
    const table = absent && used.get(absent.table)
    if (table?.problem(absent!.column)) throw table.problem(absent!.column)
    if (!table || !partial.includes(table)) {
      const described = Array.from(used.values(), each => each.describe())
      throw sqlError(error, statement, described)
    }
    await table.load()
  }
}

const isFatal = (error: unknown): boolean => error instanceof WebAssembly.RuntimeError || parseError(error).kind === 'FATAL'

function loadTheRest(): void {
  // A query that needs these columns meets the same error, and reports it.
  for (const table of tables.values()) table.then(opened => opened.load()).catch(() => {})
}

async function respond(id: number, statement: Statement): Promise<void> {
  const stop = new AbortController()
  running.set(id, stop)
  clearTimeout(rest)
  try {
    port.postMessage({ type: 'result', id, result: await run(id, statement, stop.signal) })
  } catch (error) {
    if (error instanceof QueryError) {
      const { code, message, denied, position } = error
      port.postMessage({ type: 'failure', id, failure: { code, message, denied, position } })
    } else if (!stop.signal.aborted) port.postMessage({ type: 'broken', message: messageOf(error) })
  }
  running.delete(id)
  if (running.size === 0 && !statement.bindOnly) rest = setTimeout(loadTheRest, REST_MS)
}

port.onmessage = ({ data: message }) => {
  if (message.type === 'start') {
    database = openDatabase(message.wasm)
    database.catch(error => port.postMessage({ type: 'broken', message: messageOf(error) }))
  } else if (message.type === 'add') {
    const table = database.then(db => openTable(db, message.id, message.source, loadingPace))
    tables.set(message.id, table)
    // The queries that use it report its error.
    table.catch(() => {})
  } else if (message.type === 'drop') {
    tables.get(message.id)?.then(
      table => table.drop(),
      () => {},
    )
    tables.delete(message.id)
  } else if (message.type === 'run') void respond(message.id, message.statement)
  else running.get(message.id)?.abort()
}
