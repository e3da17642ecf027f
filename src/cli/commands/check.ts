// dsh-live-ui check: runs the checker on cards.
import { type CheckResult, isError, type Skipped } from '../../contract/finding.ts'
import { printable } from '../../checker/format.ts'
import { bindQueries } from '../../checker/sql/bindQueries.ts'
import type { RunOptions } from '../check/examine.ts'
import { findCards, type FoundCard, STANDARD_INPUT } from '../cards.ts'
import { type Command, defineCommand, UsageError, wholeNumber } from '../command.ts'
import { cdnOf, SERVE_OPTIONS } from '../options.ts'
import { startProgress } from '../progress.ts'
import { locateAll, readCard } from '../check/read.ts'
import { exitCodeOf, type Results, resultsAsJson, resultsAsText } from '../check/results.ts'

const NO_REPLAY: Skipped = { what: 'replay', why: '--replay streams the cards' }
const NO_RENDER: Skipped = { what: 'render', why: '--render runs the cards' }
const NO_INPUT: Skipped = { what: 'what a click or a key reveals', why: 'the cards were only looked at' }

function readCards(cards: readonly FoundCard[], cdn: string | undefined): CheckResult[] {
  const progress = startProgress('Checking', cards.length)
  const results = cards.map(card => {
    progress.step(card.name)
    return readCard(card, cdn)
  })
  progress.done()
  return results
}

async function runCards(cards: readonly FoundCard[], options: RunOptions, report: string | undefined): Promise<CheckResult[]> {
  // These bring the whole node half, which a check that only reads should not wait for.
  const { examineCards } = await import('../check/examine.ts')
  const { groupByRepair } = await import('../../checker/browser/observations.ts')
  const { checkReportFolder, writeReport } = await import('../check/report.ts')
  if (report !== undefined) await checkReportFolder(report)
  const { environment, examined } = await examineCards(cards, options)
  if (report !== undefined) console.error(`Wrote ${printable(await writeReport(report, examined, environment))}`)
  return examined.map(({ read, findings, observations, skipped }) => ({
    findings: [...read.findings, ...findings, ...groupByRepair(observations)],
    skipped: [...read.skipped, ...skipped],
  }))
}

async function withQueries(result: CheckResult, card: FoundCard, workspace: string | undefined): Promise<CheckResult> {
  const { findings, skipped } = await bindQueries(card.source, workspace)
  return { findings: [...locateAll(findings, card), ...result.findings], skipped: [...result.skipped, ...skipped] }
}

export const command: Command = defineCommand({
  operands: '<files or folders>',
  description: `Compiles and links each card, and applies every rule. --replay and --render also run it, in this
machine's Chromium.

A card is a .tsx or .jsx file, a canvas (<id>.ui4a.tsx with its folder <id>/), or a ui4a/tsx
fence in a Markdown file. Folders are searched for all three. "-" reads standard input.`,
  options: {
    json: { help: 'Print the result as JSON' },
    all: { help: 'List every warning, not only the first three of a rule in a file' },
    'errors-only': { help: 'Leave warnings out, so that only errors give exit code 1' },
    replay: { help: 'Stream each card, and report failing prefixes and visible remounts' },
    chunk: { value: 'N', help: 'Replay in steps of this many characters (default: 32)' },
    render: { help: 'Render at 320, 440 and 720 px in both themes, with axe-core and the geometry probes' },
    report: { value: 'DIR', help: 'Render, and write a page of screenshots with the findings drawn on them' },
    ...SERVE_OPTIONS,
  },
  async run(operands, values) {
    if (operands.length === 0 && process.stdin.isTTY) throw new UsageError('Name a file or folder to check.')
    const cdn = cdnOf(values.cdn)
    const chunk = values.chunk === undefined ? undefined : wholeNumber('chunk', values.chunk, 1)
    const replay = values.replay || chunk !== undefined
    const pictures = values.report !== undefined
    const render = values.render || pictures
    const { cards, skipped, failedPatches } = await findCards(operands.length > 0 ? operands : [STANDARD_INPUT])

    const options = { cdn, workspace: values.workspace, replay, chunk, render, pictures, base: '.' }
    const each = replay || render ? await runCards(cards, options, values.report) : readCards(cards, cdn)
    for (const [index, card] of cards.entries()) each[index] = await withQueries(each[index]!, card, values.workspace)
    const results: Results = {
      cards: cards.map(card => card.name),
      findings: [...failedPatches, ...each.flatMap(({ findings }) => findings)].filter(
        finding => isError(finding) || !values['errors-only'],
      ),
      skipped: [
        ...skipped,
        ...each.flatMap((result, index) =>
          result.skipped.map(({ what, why }) => ({ what: `${what} in ${cards[index]!.name}`, why })),
        ),
        ...(replay ? [] : [NO_REPLAY]),
        render ? NO_INPUT : NO_RENDER,
      ],
    }
    console.log(values.json ? resultsAsJson(results) : resultsAsText(results, values.all))
    return exitCodeOf(results)
  },
})
