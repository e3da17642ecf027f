// DuckDB on one thread. Statements run in slices, so that they can be cancelled, and a quick one need not wait for a slow one.
import { type RecordBatch, RecordBatchReader, type Schema, type Table, tableToIPC } from 'apache-arrow'
import * as duckdb from '../../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs'
import { QUERY_LIMITS } from '../limits.ts'
import { gunzip } from '../parts.ts'

/** DuckDB sees only the files under this folder, which exist only here. It downloads no extension. */
const FOLDER = '/data/'
const SETTINGS = [
  'autoinstall_known_extensions = false',
  'autoload_known_extensions = false',
  `memory_limit = '${QUERY_LIMITS.memoryBytes}B'`,
  "temp_directory = ''",
  `allowed_directories = ['${FOLDER}']`,
  'enable_external_access = false',
]
const SLICE_MS = 10

export interface Rows {
  readonly schema: Schema
  readonly batches: RecordBatch[]
}

/** Wraps each slice of a statement's work. It may wait, or throw to cancel the statement. */
export type Pace = <A>(slice: () => A) => Promise<A>

export interface Connection {
  /** For statements that take no time. */
  readonly execute: (sql: string) => void
  readonly bind: (sql: string) => void
  readonly query: (sql: string, pace: Pace, onBatch?: (batch: RecordBatch) => void) => Promise<Rows>
  readonly close: () => void
}

export interface Database {
  readonly connect: () => Connection
  readonly execute: (sql: string) => void
  readonly query: (sql: string, pace: Pace) => Promise<Rows>
  readonly insert: (name: string, table: Table) => void
  /** The bytes stay outside DuckDB's memory, which never shrinks. */
  readonly addFile: (pieces: readonly Uint8Array[]) => { readonly path: string; readonly remove: () => void }
  readonly newName: () => string
}

/** Copies from `offset` of the pieces until `target` is full, and gives the number of bytes. */
export function readInto(target: Uint8Array, pieces: readonly Uint8Array[], offset: number): number {
  let filled = 0
  for (const piece of pieces) {
    const part = piece.subarray(Math.max(offset, 0), Math.max(offset, 0) + target.length - filled)
    target.set(part, filled)
    filled += part.length
    offset -= piece.length
  }
  return filled
}

export const sizeOf = (pieces: readonly Uint8Array[]): number => pieces.reduce((sum, piece) => sum + piece.length, 0)

function runtimeOver(files: ReadonlyMap<string, readonly Uint8Array[]>): duckdb.DuckDBRuntime {
  const piecesOf = (module: Parameters<duckdb.DuckDBRuntime['openFile']>[0], file: number): readonly Uint8Array[] =>
    files.get(duckdb.BROWSER_RUNTIME.getFileInfo(module, file)!.fileName) ?? []
  return {
    ...duckdb.DEFAULT_RUNTIME,
    // Told that there is no BigInt, DuckDB would round long integers.
    testPlatformFeature: duckdb.BROWSER_RUNTIME.testPlatformFeature,
    // The answer is three doubles: the file's size, a buffer that holds all of it (none), and its time.
    openFile(module, file) {
      const answer = module._malloc(24) >>> 0
      module.HEAPF64.set([sizeOf(piecesOf(module, file)), 0, 0], answer / 8)
      return answer
    },
    readFile(module, file, buffer, length, offset) {
      const pieces = piecesOf(module, file)
      return readInto(module.HEAPU8.subarray(buffer >>> 0, (buffer >>> 0) + length), pieces, offset)
    },
  }
}

export async function openDatabase(gzippedWasm: Uint8Array[]): Promise<Database> {
  const files = new Map<string, readonly Uint8Array[]>()
  const db = await instantiate(gzippedWasm, runtimeOver(files))
  db.open({ query: { queryPollingInterval: SLICE_MS } })
  const own = db.connect()
  for (const setting of SETTINGS) own.query(`SET ${setting}`)
  let lastName = 0

  function connect(): Connection {
    const id = db.connect().useUnsafe((_, connection) => connection)
    db.runQuery(id, 'SET errors_as_json = true')
    return {
      execute: sql => void db.runQuery(id, sql),
      bind: sql => db.closePrepared(id, db.createPrepared(id, sql)),
      async query(sql, pace, onBatch) {
        let header = await pace(() => db.startPendingQuery(id, sql, true))
        while (!header) header = await pace(() => db.pollPendingQuery(id))
        const batches: RecordBatch[] = []
        async function* messages(): AsyncGenerator<Uint8Array> {
          yield header!
          for (;;) {
            const message = await pace(() => db.fetchQueryResults(id))
            if (message?.length === 0) return
            if (message) yield message
          }
        }
        const streamed = await (await RecordBatchReader.from(messages())).open()
        // A streamed result lacks the values of an ENUM, so such a query is run again in one slice.
        const hasEnum = streamed.schema.dictionaries.size > 0
        const reader = hasEnum ? RecordBatchReader.from(await pace(() => db.runQuery(id, sql))).open() : streamed
        const { schema } = reader
        for await (const batch of reader) {
          onBatch?.(batch)
          batches.push(batch)
        }
        return { schema, batches }
      },
      close() {
        db.cancelPendingQuery(id)
        db.disconnect(id)
      },
    }
  }

  return {
    connect,
    execute: sql => void own.query(sql),
    async query(sql, pace) {
      const connection = connect()
      return connection.query(sql, pace).finally(connection.close)
    },
    insert: (name, table) => own.insertArrowFromIPCStream(tableToIPC(table, 'stream'), { name }),
    addFile(pieces) {
      const path = `${FOLDER}${++lastName}`
      files.set(path, pieces)
      db.registerFileHandle(path, null, duckdb.DuckDBDataProtocol.BROWSER_FILEREADER, true)
      return { path, remove: () => void files.delete(path) }
    },
    newName: () => `t${++lastName}`,
  }
}

/** The package would fetch the module from a URL, and never settle if that failed. */
async function instantiate(gzipped: Uint8Array[], runtime: duckdb.DuckDBRuntime): Promise<duckdb.DuckDBBindings> {
  const module = await WebAssembly.compile(await gunzip(gzipped).arrayBuffer())
  const unused = { mainModule: '', mainWorker: '' }
  const db = await duckdb.createDuckDB({ mvp: unused, eh: unused }, new duckdb.VoidLogger(), runtime)
  globalThis.DUCKDB_RUNTIME = runtime
  return new Promise((resolve, reject) => {
    type Done = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void
    const instantiateWasm = (imports: WebAssembly.Imports, done: Done): object =>
      WebAssembly.instantiate(module, imports).then(instance => done(instance, module), reject)
    Object.assign(db, { instantiateWasm })
      .instantiate(() => {})
      .then(resolve, reject)
  })
}
