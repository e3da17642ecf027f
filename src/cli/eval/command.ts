// dsh-live-ui eval: measures the prompt on the user's own model.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { ChromiumMissing } from '../../checker/browser/chromium.ts'
import { type Command, defineCommand, EXIT, type ExitCode, UsageError, type Values, wholeNumber } from '../command.ts'
import { DSH_OPTIONS, findDsh } from '../dsh.ts'
import { writeOutput } from '../output.ts'
import { type Case, readCases, selectCases, withoutFollowUps } from './cases.ts'
import { compare, comparisonAsText } from './compare.ts'
import { createRun, FORMAT, isRun, readRun, readSetup, type Run, scoreOf } from './folder.ts'
import type { HeadlessOptions } from './headless.ts'
import { panelIn } from './judge/ask.ts'
import { judgeRun } from './judge/judge.ts'
import { runAsPage } from './page.tsx'
import { takePictures } from './pictures.ts'
import { changedSince, playRun } from './play.ts'
import { REQUESTS } from './requests.ts'
import { summaryAsJson, summaryAsText } from './summary.ts'

const OPTIONS = {
  cases: { value: 'FILE', help: 'Your own cases, in the form that "eval cases" prints' },
  only: { value: 'NAMES', help: 'Only the cases with these ids or shapes, separated by commas' },
  repeat: { value: 'N', help: 'Play each case N times. Default: 1' },
  'no-follow-ups': { help: 'Play only the first request of each case' },
  judges: { value: 'MODELS', help: "Vision models as provider/model, separated by commas. Default: dsh's default model" },
  jobs: { value: 'N', help: 'Trials, or cards to judge, at once. Default: 2' },
  timeout: { value: 'SECONDS', help: 'For one request of a trial, or to judge one card. Default: 300' },
  profile: { value: 'NAME', help: 'A headless profile that has the plugin. Default: headless' },
  ...DSH_OPTIONS,
  'no-pictures': { help: 'Do not run the cards in Chromium' },
  json: { help: 'Print the figures as JSON' },
} as const
type Given = Values<typeof OPTIONS>

async function casesFor(values: Given, otherwise: readonly Case[] = REQUESTS): Promise<readonly Case[]> {
  const all = values.cases === undefined ? otherwise : await readCases(values.cases)
  const chosen = values.only === undefined ? all : selectCases(all, values.only)
  return values['no-follow-ups'] ? chosen.map(withoutFollowUps) : chosen
}

const jobsFor = (values: Given): number => wholeNumber('jobs', values.jobs ?? '2', 1, 16)

const headlessFor = (values: Given, run: Run | undefined): HeadlessOptions => ({
  dsh: findDsh(values),
  profile: values.profile ?? run?.plan.setup.profile ?? 'headless',
  seconds: wholeNumber('timeout', values.timeout ?? '300', 1, 86_400),
})

async function print(run: Run, values: Given): Promise<void> {
  const page = join(run.folder, 'index.html')
  await writeOutput(page, runAsPage(run))
  console.log(values.json ? summaryAsJson(run) : `${summaryAsText(run)}\n\nThe page: ${page}`)
}

async function report(run: Run, values: Given): Promise<ExitCode> {
  if (!values['no-pictures']) {
    await takePictures(run).catch((error: unknown) => {
      if (!(error instanceof ChromiumMissing)) throw error
      console.error(`No pictures. ${error.message}`)
    })
  }
  await print(run, values)
  if (run.trials.every(scoreOf)) return EXIT.clean
  return run.trials.some(scoreOf) ? EXIT.findings : EXIT.failed
}

async function play(folder: string, values: Given): Promise<ExitCode> {
  const jobs = jobsFor(values)
  const begun = isRun(folder) ? await readRun(folder) : undefined
  const repeat = wholeNumber('repeat', values.repeat ?? String(begun?.plan.repeat ?? 1), 1, 100)
  const cases = await casesFor(values, begun?.plan.cases)
  const headless = headlessFor(values, begun)
  const setup = await readSetup(headless.dsh, headless.profile)

  const run = begun ?? (await createRun(folder, { format: FORMAT, setup, repeat, cases }))
  if (!isDeepStrictEqual([repeat, cases], [run.plan.repeat, run.plan.cases])) throw changedSince('The choice of cases', run)
  if (!isDeepStrictEqual(setup, run.plan.setup)) throw changedSince('dsh, the plugin or its settings', run)
  await playRun(run, jobs, headless)
  return report(run, values)
}

async function judge(run: Run, values: Given): Promise<ExitCode> {
  const judges = values.judges?.split(',').map(name => name.trim()) ?? []
  if (judges.includes('')) throw new UsageError(`--judges has an empty name in "${values.judges}".`)
  const { scored, leftOut } = await judgeRun(run, judges, panelIn(headlessFor(values, run)), jobsFor(values))
  await print(run, values)
  if (leftOut === 0) return EXIT.clean
  return scored > 0 ? EXIT.findings : EXIT.failed
}

async function comparePair(first: string, second: string, values: Given): Promise<ExitCode> {
  const [before, after] = [await readRun(first), await readRun(second)]
  const comparison = compare(before, after)
  console.log(values.json ? JSON.stringify(comparison, null, 2) : comparisonAsText(before, after, comparison))
  return [...Object.values(comparison.measures), ...comparison.judged].some(({ verdict }) => verdict === 'worse')
    ? EXIT.findings
    : EXIT.clean
}

export const command: Command = defineCommand({
  operands: 'run DIR | report DIR | judge DIR | compare BEFORE AFTER | cases',
  description: `Measures the prompt on your own model, through dsh's headless profile. Every trial spends your tokens.

  run      plays the ${REQUESTS.length} requests, and writes the results and a page of pictures to DIR. Run it again to resume.
  report   prints the figures of a run and writes its page, without asking the model.
  judge    has vision models score each card of a run from its pictures and its source. That spends tokens too.
  compare  compares two runs in pairs. A measure that is clearly worse gives exit code 1.
  cases    prints the requests as JSON. Their labels are model-labelled.

A trial that got no answer, or a card that got no score, is named and left out, and gives exit code 1.`,
  options: OPTIONS,
  async run([action, ...folders], values) {
    const [first = '', second = ''] = folders
    if (values.judges !== undefined && action !== 'judge') throw new UsageError('--judges is for "eval judge DIR".')
    if (action === 'judge' && (values.only ?? values.cases) !== undefined)
      throw new UsageError('"eval judge" judges the whole run, so it takes neither --only nor --cases.')
    if (action === 'run' && folders.length === 1) return play(first, values)
    if (action === 'report' && folders.length === 1) return report(await readRun(first), values)
    if (action === 'judge' && folders.length === 1) return judge(await readRun(first), values)
    if (action === 'compare' && folders.length === 2) return comparePair(first, second, values)
    if (action !== 'cases' || folders.length > 0)
      throw new UsageError('eval takes "run DIR", "report DIR", "judge DIR", "compare BEFORE AFTER" or "cases".')
    console.log(JSON.stringify(await casesFor(values), null, 2))
    return EXIT.clean
  },
})
