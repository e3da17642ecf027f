// Plays the trials that a run still lacks, and stops rather than mix two set-ups in one run.
import { CannotRun } from '../../utils/CannotRun.ts'
import { forShell } from '../terminal.ts'
import { digestPlugin, type Run, saveOutcome, scoreOf } from './folder.ts'
import type { HeadlessOptions } from './headless.ts'
import { workThrough } from './queue.ts'
import { playTrial } from './trial.ts'

export const changedSince = (what: string, { folder }: Run): CannotRun =>
  new CannotRun(`${what} changed since the run in ${folder} began. Undo that to resume it, or start a run in a new folder.`)

export function playRun(run: Run, jobs: number, options: HeadlessOptions): Promise<void> {
  // Those that were left out go last, so that they cannot keep the others from being played.
  const items = run.trials.filter(trial => !scoreOf(trial)).sort((a, b) => Number(!!a.outcome) - Number(!!b.outcome))
  const resume = `dsh-live-ui eval run ${forShell(run.folder)}`

  return workThrough({ items, jobs, verb: 'Asking', noun: 'trial', resume }, async (trial, signal) => {
    const outcome = await playTrial(trial.case, { ...options, signal })
    if ((await digestPlugin(options.dsh, options.profile)) !== run.plan.setup.plugin)
      throw changedSince('The plugin or its settings', run)
    signal.throwIfAborted()
    const model = run.trials.map(scoreOf).find(Boolean)?.model
    if ('model' in outcome && model !== undefined && outcome.model !== model) throw changedSince(`The model (${model})`, run)
    await saveOutcome(run, trial, outcome)
    return !('leftOut' in outcome)
  })
}
