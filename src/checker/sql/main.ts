// The process in which a card's literal queries are bound to the workspace's files by the production engine. None is run.
// It reads `{ source, workspace }` on its standard input, and writes a `CheckResult`.
import { open, realpath } from 'node:fs/promises'
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { json } from 'node:stream/consumers'
import type { CheckResult, Finding, Skipped } from '../../contract/finding.ts'
import type { CardSource } from '../../contract/source.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import { startLocalEngine } from '../../sql/local.ts'
import { planQuery } from '../../sql/plan.ts'
import { createSession } from '../../sql/session.ts'
import { tokenize } from '../../sql/tokens.ts'
import { messageOf, QueryError } from '../../sql/types.ts'
import { Lines } from '../static/lines.ts'
import { type LiteralQuery, literalQueries } from './literals.ts'

/** Of a larger file only the first rows are read, which works for formats that have a row on each line. */
const WHOLE_BYTES = 8 * 1024 * 1024
const HEAD_BYTES = 512 * 1024
/** Errors that no parameter's value and no later row could cure. */
const CERTAIN =
  /syntax error|not found|does not exist|does not have a column|Ambiguous reference|GROUP BY clause|not available here/
const OF_TYPES = /No function matches|Cannot (compare|mix)/

const { source, workspace } = (await json(process.stdin)) as { source: CardSource; workspace: string }
const contents = new Map<string, Uint8Array>()
const cut = new Set<string>()

async function read(path: string): Promise<Uint8Array> {
  const real = await realpath(resolve(workspace, path)).catch(() => Promise.reject(new Error(`there is no file "${path}"`)))
  const inside = relative(await realpath(workspace), real)
  if (inside.split(sep)[0] === '..' || isAbsolute(inside)) throw new Error(`"${path}" is outside the workspace`)
  const file = await open(real)
  try {
    if ((await file.stat()).size <= WHOLE_BYTES) return await file.readFile()
    if (!/\.(csv|tsv|txt)$/i.test(path)) throw new Error(`"${path}" is large`)
    cut.add(path)
    const { buffer } = await file.read(Buffer.alloc(HEAD_BYTES))
    return buffer.subarray(0, buffer.lastIndexOf('\n') + 1)
  } finally {
    await file.close()
  }
}

const session = createSession({
  start: startLocalEngine,
  files: {
    async stat(path) {
      if (!contents.has(path)) contents.set(path, await read(path))
      // The newest tables of a database that is open may be only in its write-ahead log.
      const journal = await read(`${path}-wal`).catch(() => undefined)
      if (journal) contents.set(`${path}-wal`, journal)
      return { size: contents.get(path)!.length, version: '', journalSize: journal?.length }
    },
    read: async (path, offset) => contents.get(path)!.subarray(offset, offset + QUERY_LIMITS.pieceBytes),
  },
})

function findingOf({ file, sql, at, isVerbatim }: LiteralQuery, { message, position }: QueryError): Finding {
  const offset = isVerbatim && position ? new Lines(sql).offsetOf(position.line, position.column) : 0
  // The finding has an excerpt of its own.
  const [problem, ...rest] = message.replace(/\nAt line \d+, column \d+ of the query:\n.*\n *\^/, '').split('\n')
  const place = new Lines(source.files[file]!).placeOf(at + offset)
  return { rule: 'sql', severity: 'error', file, ...place, message: problem!, fix: rest.join(' ') || 'Correct the query.' }
}

async function bind(query: LiteralQuery): Promise<Finding | Skipped | undefined> {
  const names = tokenize(query.sql).flatMap(({ kind, value }) => (kind === 'parameter' ? value.slice(1) : []))
  // Text is cast to whatever the query compares it with.
  const params = Object.fromEntries(names.flatMap((name, at) => [name, at + 1].map(key => [key, '0'])))
  try {
    await session.run(planQuery(query.sql, { ...query.options, params }), { bindOnly: true })
    return undefined
  } catch (error) {
    const { code, message } = error as QueryError
    const knowsTypes = cut.size === 0 && names.length === 0
    const isWrong = code === 'SQL_ERROR' && (CERTAIN.test(message) || (knowsTypes && OF_TYPES.test(message)))
    const needsOption = cut.size === 0 && (code === 'DATA_AMBIGUOUS' || code === 'DATA_ENCODING')
    if (error instanceof QueryError && (isWrong || needsOption || code === 'SQL_READ_ONLY')) return findingOf(query, error)
    const { line } = new Lines(source.files[query.file]!).placeOf(query.at)
    return { what: `the query at line ${line}`, why: messageOf(error).split('\n')[0]! }
  }
}

const { queries, others } = literalQueries(source)
const findings: Finding[] = []
const skipped: Skipped[] = others > 0 ? [{ what: `${others} of the queries`, why: 'they are put together as the card runs' }] : []
for (const query of queries) {
  const outcome = await bind(query)
  if (outcome && 'rule' in outcome) findings.push(outcome)
  else if (outcome) skipped.push(outcome)
}
process.stdout.write(JSON.stringify({ findings, skipped } satisfies CheckResult), () => process.exit())
