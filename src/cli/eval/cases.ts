// What a case is, and reading a user's own.
import { readFile } from 'node:fs/promises'
import * as ParseResult from 'effect/ParseResult'
import * as Schema from 'effect/Schema'
import { CannotRun } from '../../utils/CannotRun.ts'

const Text = Schema.String.pipe(Schema.pattern(/\S/, { message: () => 'Expected some text' }))

const Id = Schema.String.pipe(
  Schema.pattern(/^[\p{L}\p{N}_-]{1,60}$/u, { message: () => 'Expected up to 60 letters, digits, "-" and "_"' }),
)

const InsideWorkspace = Schema.String.pipe(
  Schema.filter(path => path.split(/[/\\]/).every(step => !/^(\.{0,2}|\.git|\.dsh|\.env)$|:/i.test(step)), {
    message: () => 'Expected a plain path inside the workspace',
  }),
)

export const Case = Schema.Struct({
  id: Id,
  /** The group that it is reported in. */
  shape: Text,
  /** A canvas counts as a card. */
  expect: Schema.Literal('card', 'prose'),
  ask: Text,
  earlier: Schema.optional(Schema.Array(Schema.Struct({ user: Text, assistant: Text }))),
  /** The reader's next messages, each sent once the model has answered the one before. */
  followUps: Schema.optional(Schema.Array(Text)),
  /** The workspace's files, and the subjects of its git history. */
  files: Schema.optional(Schema.Record({ key: InsideWorkspace, value: Schema.String })),
  commits: Schema.optional(Schema.Array(Text)),
})
export type Case = typeof Case.Type

/** Reads a JSON file of the given shape, or says what is wrong with it. */
export async function readJson<A, I>(path: string, schema: Schema.Schema<A, I>): Promise<A> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path))
    return Schema.decodeUnknownSync(schema, { onExcessProperty: 'error' })(JSON.parse(text))
  } catch (error) {
    throw new CannotRun(`Cannot read ${path}: ${explain(error)}`)
  }
}

function explain(error: unknown): string {
  if (!ParseResult.isParseError(error)) return (error as Error).message
  const { path, message } = ParseResult.ArrayFormatter.formatErrorSync(error)[0]!
  return `at /${path.join('/')}: ${message.slice(0, 200)}`
}

export async function readCases(path: string): Promise<readonly Case[]> {
  const cases = await readJson(path, Schema.Array(Case))
  // Ids become file names, and some disks ignore letter case.
  const ids = cases.map(({ id }) => id.toLowerCase())
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index)
  if (repeated !== undefined) throw new CannotRun(`${path} has two cases with the id "${repeated}".`)
  if (cases.length === 0) throw new CannotRun(`${path} has no cases.`)
  return cases
}

export const withoutFollowUps = ({ followUps: _, ...item }: Case): Case => item

/** The cases whose id or shape is in the comma-separated list. */
export function selectCases(cases: readonly Case[], list: string): readonly Case[] {
  const names = list.split(',').map(name => name.trim())
  const isNamed = (name: string, { id, shape }: Case): boolean => name === id || name === shape
  const unknown = names.find(name => !cases.some(item => isNamed(name, item)))
  if (unknown !== undefined) throw new CannotRun(`No case has the id or shape "${unknown}". "dsh-live-ui eval cases" lists them.`)
  return cases.filter(item => names.some(name => isNamed(name, item)))
}
