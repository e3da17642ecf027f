// dsh-live-ui ledger: the ratchet that keeps rendered findings from getting worse.
import { dirname, relative, resolve, sep } from 'node:path'
import { counted, formatFinding } from '../../checker/format.ts'
import { STANDARD_INPUT } from '../cards.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type Command, defineCommand, EXIT, type ExitCode, UsageError } from '../command.ts'
import { type Entry, type Ledger, readLedger, type Status, STATUSES, writeLedger } from '../ledger/file.ts'
import { idsOf, listFindings, measure, notesOn, type Run } from '../ledger/measure.ts'
import { enter, findEntries, judge, markFixed, refusePromoted, review, type Verdict } from '../ledger/ratchet.ts'
import { SERVE_OPTIONS } from '../options.ts'
import { forShell } from '../terminal.ts'

const USUAL_LEDGER = 'live-ui.ledger.json'

interface Job {
  readonly path: string
  /** With the paths of this command line added. */
  readonly ledger: Ledger
  /** Whether that added nothing. */
  readonly isAsSaved: boolean
  readonly ids?: readonly string[]
  readonly status?: Status
  readonly note?: string
  readonly cdn?: string
  /** The command line that runs an action on this ledger. */
  readonly spell: (action: string) => string
}

const say = (...paragraphs: readonly (readonly string[])[]): void => console.log(paragraphs.flat().join('\n\n'))
const entriesOf = (count: number): string => `${count} ${count === 1 ? 'entry' : 'entries'}`

/** Prints all but the last word. */
async function runGate({ path, ledger, cdn, spell }: Job): Promise<{ run: Run; verdict: Verdict; passed: boolean }> {
  const run = await measure(path, ledger, cdn)
  const verdict = judge(ledger.entries, run)
  const { unlisted, worse, unmeasured } = verdict
  const contracts = unmeasured.filter(({ status }) => status === 'promoted')
  const failures = [
    run.errors.length > 0 && `${counted(run.errors.length, 'error')}. No entry excuses an error.`,
    worse.length > 0 &&
      `${counted(worse.length, 'finding')} worse than the baseline. Mend the card: triage never moves a baseline.`,
    unlisted.length > 0 &&
      `${counted(unlisted.length, 'finding')} with no entry. Mend the card, or review with: ${spell('triage')}`,
    contracts.length > 0 && `${counted(contracts.length, 'promoted contract')} that could not be measured.`,
  ].flatMap(failure => (failure ? [`The gate fails: ${failure}`] : []))
  const notes = [...notesOn(ledger.entries, run, verdict), ...failures]
  say(run.errors.map(formatFinding), listFindings([...worse, ...unlisted], ledger.entries), [notes.join('\n')])
  return { run, verdict, passed: verdict.passed && run.errors.length === 0 }
}

async function gate(job: Job): Promise<ExitCode> {
  const { verdict, passed } = await runGate(job)
  if (!passed) return EXIT.findings
  if (verdict.better.length > 0)
    console.log(`Better than the baseline: ${idsOf(verdict.better)}. Keep that with: ${job.spell('verify-fix')}`)
  console.log('The gate passes.')
  return EXIT.clean
}

async function triage({ path, ledger, isAsSaved, ids, status, note, cdn, spell }: Job): Promise<ExitCode> {
  if (status === 'fixed') throw new CannotRun(`Only a run of the whole gate can make an entry fixed: ${spell('verify-fix')}`)
  if (ids && !status && note === undefined) throw new UsageError('Say what to do with those entries, with --status or --note.')
  const known = idsOf(ledger.entries).split(',')
  const run = isAsSaved && ids?.every(id => known.includes(id)) ? undefined : await measure(path, ledger, cdn)
  const entered = run ? enter(ledger.entries, run) : ledger.entries
  const chosen: readonly Entry[] = ids ? findEntries(entered, ids) : entered.filter(entry => entry.status === 'new')
  const entries = review(entered, chosen, status, note)
  await writeLedger(path, { ...ledger, entries })

  const waiting = entries.filter(entry => entry.status === 'new').length
  const notes = [
    ...(run ? notesOn(entries, run, judge(entries, run)) : []),
    `Wrote ${path}: ${entriesOf(entered.length - ledger.entries.length)} added${status ? `, ${chosen.length} set to ${status}` : ''}.`,
    ...(waiting > 0
      ? [`To review the new ones: ${spell('triage')} --status debt|wont-fix|ignored|promoted [--id IDS] [--note TEXT]`]
      : []),
  ]
  say(run?.errors.map(formatFinding) ?? [], listFindings(run?.observations ?? [], entries), [notes.join('\n')])
  return run?.errors.length ? EXIT.findings : EXIT.clean
}

async function verifyFix(job: Job): Promise<ExitCode> {
  const { path, ledger, ids } = job
  const asked = ids && findEntries(ledger.entries, ids)
  refusePromoted(asked ?? [], 'fixed')
  const { run, verdict, passed } = await runGate(job)
  const chosen = asked ?? verdict.better
  const unmended = chosen.filter(entry => !verdict.better.includes(entry))
  const refusal = !passed
    ? 'the whole gate must pass'
    : unmended.length > 0
      ? `${idsOf(unmended)} measured no better than the baseline`
      : chosen.length === 0 && 'no entry measured better than its baseline'
  if (refusal) {
    console.log(`Nothing was marked fixed: ${refusal}.`)
    return EXIT.findings
  }
  await writeLedger(path, { ...ledger, entries: markFixed(ledger.entries, chosen, run) })
  console.log(`Wrote ${path}: ${entriesOf(chosen.length)} fixed, at the offsets just measured (${idsOf(chosen)}).`)
  return EXIT.clean
}

const ACTIONS = new Map([
  ['gate', { act: gate, takes: [] as string[] }],
  ['triage', { act: triage, takes: ['id', 'status', 'note'] }],
  ['verify-fix', { act: verifyFix, takes: ['id'] }],
])

export const command: Command = defineCommand({
  operands: 'gate|triage|verify-fix [files or folders]',
  description: `Keeps the findings of "check --render" from getting worse. The ledger remembers the files and
folders that it covers, and every action measures all of them.

  gate        Fails on an error, on a finding with no entry, and on an offset past its baseline.
  triage      Enters new findings, and sets the status of those named by --id, else of all new ones.
              It never moves a baseline.
  verify-fix  Runs the whole gate, and marks the entries that have improved as fixed.`,
  options: {
    ledger: { value: 'FILE', help: `The ledger (default: ${USUAL_LEDGER})` },
    id: { value: 'IDS', help: 'Entries, with commas between them' },
    status: { choices: STATUSES, help: 'For triage' },
    note: { value: 'TEXT', help: 'For triage: why' },
    ...SERVE_OPTIONS,
  },
  async run([name = '', ...operands], values) {
    const action = ACTIONS.get(name)
    if (!action) throw new UsageError(`ledger takes gate, triage or verify-fix${name ? `, not "${name}"` : ''}.`)
    const stray = (['id', 'status', 'note'] as const).find(
      option => values[option] !== undefined && !action.takes.includes(option),
    )
    if (stray) throw new UsageError(`ledger ${name} takes no --${stray}.`)
    if (operands.includes(STANDARD_INPUT)) throw new UsageError('A ledger covers files, not standard input.')

    const path = values.ledger ?? USUAL_LEDGER
    const saved = await readLedger(path)
    const stored = (given: string): string =>
      relative(dirname(resolve(path)), given)
        .split(sep)
        .join('/') || '.'
    const paths = [...new Set([...(saved?.paths ?? []), ...operands.map(stored)])]
    if (paths.length === 0)
      throw new UsageError(`${saved ? `${path} covers nothing` : `There is no ${path}`}. Name the files or folders to measure.`)
    const workspace = values.workspace === undefined ? saved?.workspace : stored(values.workspace)
    const flags = (['ledger', 'cdn', 'workspace'] as const).flatMap(option =>
      values[option] ? [`--${option}`, values[option]] : [],
    )
    return action.act({
      ...values,
      path,
      ledger: { version: 1, paths, workspace, entries: saved?.entries ?? [] },
      isAsSaved: paths.length === saved?.paths.length && workspace === saved.workspace,
      ids: values.id?.split(',').map(id => id.trim()),
      spell: next => ['dsh-live-ui', 'ledger', next, ...operands, ...flags].map(forShell).join(' '),
    })
  },
})
