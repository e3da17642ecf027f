// The ledger on disk: a JSON file of reviewed findings, meant to be committed and read in a diff.
import { existsSync } from 'node:fs'
import * as Either from 'effect/Either'
import * as ParseResult from 'effect/ParseResult'
import * as Schema from 'effect/Schema'
import { CannotRun } from '../../utils/CannotRun.ts'
import { reading, readText } from '../input.ts'
import { writeOutput } from '../output.ts'

export const STATUSES = ['new', 'debt', 'wont-fix', 'ignored', 'fixed', 'promoted'] as const
export type Status = (typeof STATUSES)[number]

const Entry = Schema.Struct({
  key: Schema.String,
  card: Schema.String,
  status: Schema.Literal(...STATUSES),
  baseline: Schema.Finite.pipe(Schema.nonNegative()),
  /** What measured the baseline. */
  platform: Schema.String,
  browser: Schema.String,
  note: Schema.optional(Schema.String),
  /** For the reader of the file. Nothing is matched by it. */
  evidence: Schema.optional(Schema.String),
})
export type Entry = typeof Entry.Type

const Ledger = Schema.Struct({
  version: Schema.Literal(1),
  /** The files and folders that the gate measures, and the folder that their cards may read. Paths start at the ledger. */
  paths: Schema.Array(Schema.String),
  workspace: Schema.optional(Schema.String),
  entries: Schema.Array(Entry),
})
export type Ledger = typeof Ledger.Type

const decode = Schema.decodeUnknownEither(Schema.parseJson(Ledger), { onExcessProperty: 'error' })

/** Undefined if there is no such file. One that cannot be understood is an error, so that nothing overwrites it. */
export async function readLedger(path: string): Promise<Ledger | undefined> {
  if (!existsSync(path)) return undefined
  const text = await reading(path, () => readText(path))
  const ledger = Either.getOrThrowWith(decode(text), error => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    return new CannotRun(
      `${path} is not a ledger. ${[issue!.path.join('.'), issue!.message.slice(0, 200)].filter(Boolean).join(': ')}`,
    )
  })
  const keys = new Set<string>()
  const twice = ledger.entries.find(({ key }) => keys.has(key) || !keys.add(key))
  if (twice) throw new CannotRun(`${path} has two entries for "${twice.key}". Remove one.`)
  return ledger
}

export function writeLedger(path: string, { version, paths, workspace, entries }: Ledger): Promise<void> {
  const order = ({ card, key }: Entry): string => `${card} ${key}`
  const sorted = entries.toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
  return writeOutput(path, `${JSON.stringify({ version, paths, workspace, entries: sorted }, undefined, 2)}\n`)
}
