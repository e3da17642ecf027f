// Reaches the judges through the user's dsh, which holds their providers and keys.
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { JudgeAnswer, Question } from '../../../contract/probe.ts'
import { CannotRun } from '../../../utils/CannotRun.ts'
import { type HeadlessOptions, readLog, runHeadless, withScratch } from '../headless.ts'

export interface Panel {
  /** The judges' full names, each once. Throws `CannotRun` if one of them cannot be shown pictures. No tokens are spent. */
  readonly resolve: (given: readonly string[]) => Promise<string[]>
  /** One answer for each judge, in their order. */
  readonly ask: (judges: readonly string[], question: Question, signal: AbortSignal) => Promise<JudgeAnswer[]>
}

const consult = (
  judges: readonly string[],
  question: Question | undefined,
  options: HeadlessOptions,
): Promise<{ answers: JudgeAnswer[]; whyMissing: string }> =>
  withScratch(async scratch => {
    const [log, questionFile] = [join(scratch, 'answers.jsonl'), question && join(scratch, 'question.json')]
    if (questionFile) await writeFile(questionFile, JSON.stringify(question))
    const plugin = { file: 'judge.js', config: { log, judges, questionFile } } as const
    const failure = await runHeadless({ scratch, workspace: scratch, task: 'Judge.', plugin }, options)
    return { answers: await readLog<JudgeAnswer>(log), whyMissing: failure ?? 'dsh made no request' }
  })

export const panelIn = (options: HeadlessOptions): Panel => ({
  async resolve(given) {
    const { answers, whyMissing } = await consult(given, undefined, options)
    if (answers.length < Math.max(1, given.length)) throw new CannotRun(`Cannot reach the judges through dsh: ${whyMissing}`)
    const unfit = answers.flatMap(answer =>
      'failure' in answer ? `${answer.judge} cannot judge: ${answer.failure.replace(/\.$/, '')}.` : [],
    )
    if (unfit.length > 0) throw new CannotRun(`${unfit.join('\n')}\nName vision models with --judges.`)
    return [...new Set(answers.map(answer => answer.judge))].sort()
  },

  async ask(judges, question, signal) {
    const { answers, whyMissing } = await consult(judges, question, { ...options, signal })
    return judges.map(judge => answers.find(answer => answer.judge === judge) ?? { judge, failure: whyMissing })
  },
})
