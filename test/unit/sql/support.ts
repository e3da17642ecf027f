// The production session and engine, over files that are held in memory. Needs `npm run build sql`.
import { afterAll } from 'vitest'
import { QUERY_LIMITS } from '../../../src/sql/limits.ts'
import { startLocalEngine } from '../../../src/sql/local.ts'
import { planQuery, type QueryOptions } from '../../../src/sql/plan.ts'
import { createSession } from '../../../src/sql/session.ts'

export function workspace() {
  const disk = new Map<string, { bytes: Uint8Array; version: string }>()
  const reads: string[] = []
  let writes = 0
  const session = createSession({
    start: startLocalEngine,
    files: {
      stat: async path => ({
        size: disk.get(path)!.bytes.length,
        version: disk.get(path)!.version,
        journalSize: disk.get(`${path}-wal`)?.bytes.length,
      }),
      async read(path, offset) {
        reads.push(path)
        return disk.get(path)!.bytes.slice(offset, offset + QUERY_LIMITS.pieceBytes)
      },
    },
  })
  afterAll(session.close)
  const write = (path: string, content: string | Uint8Array) =>
    disk.set(path, { bytes: new Uint8Array(Buffer.from(content)), version: String(++writes) })
  const query = async (sql: string, options?: QueryOptions, signal?: AbortSignal) =>
    (await session.run(planQuery(sql, options), { signal })).rows
  /** Every row of a file with this content. */
  function rowsOf(content: string | Uint8Array, options?: QueryOptions, path = 'file.csv') {
    write(path, content)
    return query(`FROM '${path}'`, options)
  }
  return { write, query, rowsOf, reads }
}
