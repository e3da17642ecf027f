// A run's folder: what was frozen when it began, and one file for each trial, so that it can be resumed.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as Schema from 'effect/Schema'
import { SourceSchema } from '../../contract/calls/source.ts'
import { SETTINGS_ID } from '../../contract/settings.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { dig, readData } from '../doctor/files.ts'
import { type Dsh, dshVersion, PLUGIN, pluginCommand, profileFolder } from '../dsh.ts'
import { writeOutput } from '../output.ts'
import { forShell } from '../terminal.ts'
import { Case, readJson } from './cases.ts'

/** Format 2 only adds optional fields and more pictures, so one schema reads both. */
export const FORMAT = 2

const Setup = Schema.Struct({
  host: Schema.String,
  profile: Schema.String,
  /** A digest of the installed plugin's node half, and of its settings. */
  plugin: Schema.String,
})
export type Setup = typeof Setup.Type

const Format = Schema.Number.pipe(
  Schema.filter(format => format === 1 || format === FORMAT, {
    message: () => `This version of ${PLUGIN} reads formats 1 and ${FORMAT}. A newer one may read this run`,
  }),
)

const Plan = Schema.Struct({ format: Format, setup: Setup, repeat: Schema.Int, cases: Schema.Array(Case) })
export type Plan = typeof Plan.Type

export const Rating = Schema.Struct({
  score: Schema.Number.pipe(Schema.between(1, 10)),
  reasons: Schema.NonEmptyArray(Schema.String),
})
export type Rating = typeof Rating.Type

const Verdict = Schema.Union(
  Schema.Struct({ judge: Schema.String, rubric: Schema.String, ...Rating.fields }),
  /** `asked` is false if the card never went to the judge. */
  Schema.Struct({ judge: Schema.String, leftOut: Schema.String, asked: Schema.Boolean }),
)
export type Verdict = typeof Verdict.Type

const ScoredCard = Schema.Struct({
  kind: Schema.Literal('inline', 'canvas'),
  source: SourceSchema,
  findings: Schema.Array(
    Schema.Struct({ rule: Schema.String, severity: Schema.String, line: Schema.Number, message: Schema.String }),
  ),
  /** Once it has been run in a browser: its pictures, by their paths in the folder, and why it failed there, if it did. */
  shown: Schema.optional(Schema.Struct({ pictures: Schema.Array(Schema.String), fault: Schema.optional(Schema.String) })),
  /** One for each judge. */
  verdicts: Schema.optional(Schema.Array(Verdict)),
})
export type ScoredCard = typeof ScoredCard.Type

/** All that the model answered to one message of the reader's. */
const Reply = Schema.Struct({
  prose: Schema.String,
  /** The cards that it wrote, changed or failed to patch, each with its whole source as the reply left it. */
  cards: Schema.Array(ScoredCard),
  /** Patch fences and edits of a canvas's files. Present only if the chat already had a card. */
  patches: Schema.optional(Schema.Struct({ sent: Schema.Int, applied: Schema.Int })),
  tokens: Schema.optional(Schema.Struct({ input: Schema.Number, output: Schema.Number })),
})
export type Reply = typeof Reply.Type

/** The reply to the case's request, and those to its follow-ups. */
const Scored = Schema.Struct({
  model: Schema.String,
  taught: Schema.Boolean,
  ...Reply.fields,
  loadedSkill: Schema.Boolean,
  tables: Schema.Number,
  /** Components that came in a `tsx` fence, and so were only listed. */
  listings: Schema.Number,
  followUps: Schema.optional(Schema.Array(Reply)),
})
export type Scored = typeof Scored.Type

const Outcome = Schema.Union(Scored, Schema.Struct({ leftOut: Schema.String }))
export type Outcome = typeof Outcome.Type

/** One playing of one case. It has no outcome until it has been played. */
export interface Trial {
  readonly name: string
  readonly case: Case
  outcome?: Outcome
}

export interface Run {
  readonly folder: string
  plan: Plan
  readonly trials: readonly Trial[]
}

export const scoreOf = ({ outcome }: Trial): Scored | undefined => (outcome && !('leftOut' in outcome) ? outcome : undefined)

const planFile = (folder: string): string => join(folder, 'run.json')
const trialFile = (folder: string, name: string): string => join(folder, 'trials', `${name}.json`)

export const writeJson = (path: string, value: unknown): Promise<void> => writeOutput(path, `${JSON.stringify(value, null, 2)}\n`)

/** A run of an older format is marked with this one before anything is added to it. */
export async function saveOutcome(run: Run, trial: Trial, outcome: Outcome): Promise<void> {
  trial.outcome = outcome
  if (run.plan.format !== FORMAT) await writeJson(planFile(run.folder), (run.plan = { ...run.plan, format: FORMAT }))
  await writeJson(trialFile(run.folder, trial.name), outcome)
}

export const isRun = (folder: string): boolean => existsSync(planFile(folder))

export async function readRun(folder: string): Promise<Run> {
  if (!isRun(folder)) throw new CannotRun(`${folder} holds no run. "dsh-live-ui eval run ${forShell(folder)}" makes one.`)
  const plan = await readJson(planFile(folder), Plan)
  const trials: Trial[] = []
  // Round by round, so that a run that is stopped early has covered the cases evenly.
  for (let round = 1; round <= plan.repeat; round++) {
    for (const item of plan.cases) {
      const name = `${item.id}.${round}`
      const file = trialFile(folder, name)
      trials.push({ name, case: item, outcome: existsSync(file) ? await readJson(file, Outcome) : undefined })
    }
  }
  return { folder, plan, trials }
}

export async function createRun(folder: string, plan: Plan): Promise<Run> {
  const held = await readdir(folder).catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? [] : [folder]))
  if (held.length > 0) throw new CannotRun(`${folder} is neither a run nor an empty folder. Name a new one.`)
  await writeJson(planFile(folder), plan)
  return readRun(folder)
}

export async function digestPlugin({ home }: Dsh, profile: string): Promise<string> {
  const folder = profileFolder(home, profile)
  const dist = join(folder, 'node_modules', PLUGIN, 'dist')
  if (!existsSync(join(dist, 'index.js'))) {
    throw new CannotRun(
      `The profile ${profile} in ${home} has no ${PLUGIN}. Run "${pluginCommand(profile, 'add')} <packed file>".`,
    )
  }
  // A chunk's name holds the hash of its content.
  const hash = createHash('sha256').update((await readdir(join(dist, 'chunks')).catch(() => [])).sort().join())
  for (const file of [join(dist, 'index.js'), join(folder, 'cordis.patch.yml'), join(home, 'cordis.patch.yml')]) {
    if (existsSync(file)) hash.update(await readFile(file))
  }
  // Older hosts keep the settings here, among values of their own that change.
  hash.update(JSON.stringify(dig(readData(join(home, 'settings.yaml')).data, SETTINGS_ID) ?? {}))
  return hash.digest('hex').slice(0, 12)
}

export async function readSetup(dsh: Dsh, profile: string): Promise<Setup> {
  const { stdout, failure } = await dshVersion(dsh)
  if (failure !== undefined) throw new CannotRun(`Cannot run dsh: ${failure}. Name it with --dsh.`)
  return { host: stdout, profile, plugin: await digestPlugin(dsh, profile) }
}
