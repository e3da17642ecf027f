// The doctor's report, as text and as JSON.
import type { Report } from './examine.ts'
import type { Mended } from './mend.ts'
import type { Problem } from './problem.ts'

/** What --fix did to one profile. */
export interface Attempt extends Mended {
  readonly profile: string
  /** The ids of the problems that it set out to mend. */
  readonly problems: readonly string[]
}

export const findingsOf = ({ host, profiles }: Report): Problem[] =>
  [host, ...profiles].flatMap(({ problems }) => problems).filter(({ severity }) => severity !== 'note')

const problemLines = ({ id, severity, message, fix, mends }: Problem): string[] => [
  `  ${severity}: ${message} [${id}]`,
  `    Fix: ${fix}${mends ? ' (--fix does this)' : ''}`,
]

const attemptLines = ({ profile, problems, backup, failure }: Attempt): string[] => [
  failure === undefined
    ? `Mended in profile ${profile}: ${problems.join(', ')}. Restart dsh.`
    : `Could not mend profile ${profile}, and left its files as they were. ${failure}`,
  ...(backup === undefined ? [] : [`Backup: ${backup}`]),
  '',
]

export function reportAsText(report: Report, attempts: readonly Attempt[]): string {
  const findings = findingsOf(report)
  const mendable = findings.filter(({ mends }) => mends).length
  const total = `${findings.length} ${findings.length === 1 ? 'problem' : 'problems'}`
  return [
    ...attempts.flatMap(attemptLines),
    `Home: ${report.home}`,
    `Host: ${report.host.version === undefined ? 'version unknown' : `dsh ${report.host.version}`}`,
    ...report.host.problems.flatMap(problemLines),
    ...report.profiles.flatMap(({ name, inUse, version, problems }) => [
      '',
      `Profile ${name}${inUse ? ' (in use)' : ''}: ${version === undefined ? 'no plugin' : `dsh-live-ui ${version}`}`,
      ...problems.flatMap(problemLines),
    ]),
    '',
    ...report.skipped.map(({ what, why }) => `Not checked: ${what} (${why}).`),
    findings.length === 0
      ? 'No problems.'
      : `${total}.${mendable > 0 ? ` "dsh-live-ui doctor --fix" can mend ${mendable}.` : ''}`,
  ].join('\n')
}

export function reportAsJson(report: Report, attempts: readonly Attempt[]): string {
  const plain = ({ mends, ...problem }: Problem): object => ({ ...problem, fixable: mends !== undefined })
  const withPlain = (part: { readonly problems: readonly Problem[] }): object => ({ ...part, problems: part.problems.map(plain) })
  return JSON.stringify({ ...report, host: withPlain(report.host), profiles: report.profiles.map(withPlain), attempts }, null, 2)
}
