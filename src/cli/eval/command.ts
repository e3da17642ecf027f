// dsh-live-ui eval: measures the prompt on the user's own model.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { ChromiumMissing } from '../../checker/browser/chromium.ts'
import { type Command, defineCommand, EXIT, type ExitCode, UsageError, type Values, wholeNumber } from '../command.ts'
import { DSH_OPTIONS, findDsh } from '../dsh.ts'
import { writeOutput } from '../output.ts'
import { type Case, readCases, selectCases } from './cases.ts'
import { compare, comparisonAsText } from './compare.ts'
import { createRun, FORMAT, isRun, readRun, readSetup, type Run, scoreOf } from './folder.ts'
import { runAsPage } from './page.tsx'
import { takePictures } from './pictures.ts'
import { changedSince, playRun } from './play.ts'
import { REQUESTS } from './requests.ts'
import { summaryAsJson, summaryAsText } from './summary.ts'

const OPTIONS = {
  cases: { value: 'FILE', help: 'Your own cases, in the form that "eval cases" prints' },
  only: { value: 'NAMES', help: 'Only the cases with these ids or shapes, separated by commas' },
  repeat: { value: 'N', help: 'Play each case N times. Default: 1' },
  jobs: { value: 'N', help: 'Trials at once. Default: 2' },
  timeout: { value: 'SECONDS', help: 'For one trial. Default: 300' },
  profile: { value: 'NAME', help: 'A headless profile that has the plugin. Default: headless' },
  ...DSH_OPTIONS,
  'no-pictures': { help: 'Do not run the cards in Chromium' },
  json: { help: 'Print the figures as JSON' },
} as const
type Given = Values<typeof OPTIONS>

async function casesFor(values: Given, otherwise: readonly Case[] = REQUESTS): Promise<readonly Case[]> {
  const all = values.cases === undefined ? otherwise : await readCases(values.cases)
  return values.only === undefined ? all : selectCases(all, values.only)
}

async function report(run: Run, values: Given): Promise<ExitCode> {
  if (!values['no-pictures']) {
    await takePictures(run).catch((error: unknown) => {
      if (!(error instanceof ChromiumMissing)) throw error
      console.error(`No pictures. ${error.message}`)
    })
  }
  const page = join(run.folder, 'index.html')
  await writeOutput(page, runAsPage(run))
  console.log(values.json ? summaryAsJson(run) : `${summaryAsText(run)}\n\nThe page: ${page}`)
  if (run.trials.every(scoreOf)) return EXIT.clean
  return run.trials.some(scoreOf) ? EXIT.findings : EXIT.failed
}

async function play(folder: string, values: Given): Promise<ExitCode> {
  const jobs = wholeNumber('jobs', values.jobs ?? '2', 1, 16)
  const seconds = wholeNumber('timeout', values.timeout ?? '300', 1, 86_400)
  const begun = isRun(folder) ? await readRun(folder) : undefined
  const repeat = wholeNumber('repeat', values.repeat ?? String(begun?.plan.repeat ?? 1), 1, 100)
  const cases = await casesFor(values, begun?.plan.cases)
  const dsh = findDsh(values)
  const setup = await readSetup(dsh, values.profile ?? begun?.plan.setup.profile ?? 'headless')

  const run = begun ?? (await createRun(folder, { format: FORMAT, setup, repeat, cases }))
  if (!isDeepStrictEqual([repeat, cases], [run.plan.repeat, run.plan.cases])) throw changedSince('The choice of cases', run)
  if (!isDeepStrictEqual(setup, run.plan.setup)) throw changedSince('dsh, the plugin or its settings', run)
  await playRun(run, jobs, { dsh, profile: setup.profile, seconds })
  return report(run, values)
}

async function comparePair(first: string, second: string, values: Given): Promise<ExitCode> {
  const [before, after] = [await readRun(first), await readRun(second)]
  const comparison = compare(before, after)
  console.log(values.json ? JSON.stringify(comparison, null, 2) : comparisonAsText(before, after, comparison))
  return Object.values(comparison.measures).some(({ verdict }) => verdict === 'worse') ? EXIT.findings : EXIT.clean
}

export const command: Command = defineCommand({
  operands: 'run DIR | report DIR | compare BEFORE AFTER | cases',
  description: `Measures the prompt on your own model, through dsh's headless profile. Every trial spends your tokens.

  run      plays the ${REQUESTS.length} requests, and writes the results and a page of pictures to DIR. Run it again to resume.
  report   prints the figures of a run and writes its page, without asking the model.
  compare  compares two runs in pairs. A measure that is clearly worse gives exit code 1.
  cases    prints the requests as JSON. Their labels are model-labelled.

A trial that got no answer is named and left out, and gives exit code 1.`,
  options: OPTIONS,
  async run([action, ...folders], values) {
    const [first = '', second = ''] = folders
    if (action === 'run' && folders.length === 1) return play(first, values)
    if (action === 'report' && folders.length === 1) return report(await readRun(first), values)
    if (action === 'compare' && folders.length === 2) return comparePair(first, second, values)
    if (action !== 'cases' || folders.length > 0)
      throw new UsageError('eval takes "run DIR", "report DIR", "compare BEFORE AFTER" or "cases".')
    console.log(JSON.stringify(await casesFor(values), null, 2))
    return EXIT.clean
  },
})
