// Plays the trials that a run still lacks, and stops rather than mix two set-ups in one run.
import { CannotRun } from '../../utils/CannotRun.ts'
import { startProgress } from '../progress.ts'
import { forShell } from '../terminal.ts'
import { digestPlugin, type Run, saveOutcome, scoreOf } from './folder.ts'
import { playTrial, type TrialOptions } from './trial.ts'

/** After so many trials in a row with no answer, the rest would fail the same way. */
const MOST_FAILURES = 3

export const changedSince = (what: string, { folder }: Run): CannotRun =>
  new CannotRun(`${what} changed since the run in ${folder} began. Undo that to resume it, or start a run in a new folder.`)

export async function playRun(run: Run, jobs: number, options: Omit<TrialOptions, 'signal'>): Promise<void> {
  // Those that were left out go last, so that they cannot keep the others from being played.
  const queue = run.trials.filter(trial => !scoreOf(trial)).sort((a, b) => Number(!!a.outcome) - Number(!!b.outcome))
  const progress = startProgress('Asking', queue.length)
  const stop = new AbortController()
  const interrupt = (): void => stop.abort(new CannotRun(`Stopped. "dsh-live-ui eval run ${forShell(run.folder)}" resumes.`))
  let failures = 0

  async function work(): Promise<void> {
    for (let trial = queue.shift(); trial && failures < MOST_FAILURES; trial = queue.shift()) {
      progress.step(trial.name)
      const outcome = await playTrial(trial.case, { ...options, signal: stop.signal })
      if ((await digestPlugin(options.dsh, options.profile)) !== run.plan.setup.plugin)
        throw changedSince('The plugin or its settings', run)
      stop.signal.throwIfAborted()
      const model = run.trials.map(scoreOf).find(Boolean)?.model
      if ('model' in outcome && model !== undefined && outcome.model !== model) throw changedSince(`The model (${model})`, run)
      failures = 'leftOut' in outcome ? failures + 1 : 0
      await saveOutcome(run, trial, outcome)
    }
  }

  process.once('SIGINT', interrupt).once('SIGTERM', interrupt)
  await Promise.all(Array.from({ length: jobs }, () => work().catch((error: unknown) => stop.abort(error))))
  process.off('SIGINT', interrupt).off('SIGTERM', interrupt)
  progress.done()
  stop.signal.throwIfAborted()
  if (failures >= MOST_FAILURES) console.error(`Stopped early: ${MOST_FAILURES} trials in a row got no answer.`)
}
