// Prints what a check found, as text or as JSON.
import { type CheckResult, type Finding, isError } from '../../contract/finding.ts'
import { counted, foldRepeats, formatFinding, printable } from '../../checker/format.ts'
import { EXIT, type ExitCode } from '../command.ts'

export interface Results extends CheckResult {
  /** The names of the cards that were checked. */
  readonly cards: readonly string[]
}

const SHOWN_PER_RULE = 3

const isWarning = (finding: Finding): boolean => finding.severity === 'warning'

export function resultsAsJson({ cards, findings, skipped }: Results): string {
  const counts = { errors: findings.filter(isError).length, warnings: findings.filter(isWarning).length }
  return JSON.stringify({ cards, ...counts, findings, skipped }, undefined, 2)
}

export function resultsAsText({ cards, findings, skipped }: Results, all: boolean): string {
  const { shown, folded } = foldRepeats(findings, all ? Infinity : SHOWN_PER_RULE)
  const repeats = Array.from(folded, ([rule, count]) => `${count} more ${rule}`).join(', ')
  const notes = [
    ...(repeats ? [`Not shown: ${repeats}. --all lists them.`] : []),
    ...skipped.map(({ what, why }) => printable(`Skipped ${what}: ${why}.`)),
    `Checked ${counted(cards.length, 'card')}: ${counted(findings.filter(isError).length, 'error')}, ${counted(findings.filter(isWarning).length, 'warning')}.`,
  ]
  return [...shown.map(formatFinding), notes.join('\n')].join('\n\n')
}

export const exitCodeOf = ({ findings }: CheckResult): ExitCode =>
  findings.some(finding => finding.severity !== 'hint') ? EXIT.findings : EXIT.clean
