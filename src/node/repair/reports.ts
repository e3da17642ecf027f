// Turns a card's source, and the fault that the page saw in it, into a report.
import { createHash } from 'node:crypto'
import type { CardRef } from '../../contract/calls/repair.ts'
import { type Finding, isError } from '../../contract/finding.ts'
import { type CardSource, type Fault, inlineSource } from '../../contract/source.ts'
import type { Outcome } from '../../markdown/versions.ts'
import { type Broken, describeFault, describeFindings } from './notice.ts'
import { describeFailure } from './patches.ts'
import type { Entry } from './record.ts'

export interface Report extends Entry, Broken {
  /** It is found with no browser. */
  readonly isStatic: boolean
}

export const digest = ({ files }: CardSource, ...more: unknown[]): string =>
  createHash('sha256')
    .update(JSON.stringify([Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)), more]))
    .digest('hex')
    .slice(0, 16)

export const staticReport = (card: CardRef, source: CardSource, findings: readonly Finding[]): Report | undefined =>
  findings.some(isError)
    ? { card, key: digest(source), isStatic: true, details: describeFindings(findings).join('\n') }
    : undefined

export const patchReport = ({ fence, target, failure }: Outcome): Report | undefined =>
  failure && {
    card: fence.place,
    key: digest(inlineSource(target?.source ?? '', 'complete'), fence.id, fence.text),
    isStatic: true,
    details: describeFailure(failure),
  }

/** Whatever the page saw in a source with errors, those errors are the report. */
export function reportOf(card: CardRef, source: CardSource, findings: readonly Finding[], fault: Fault): Report {
  // A message can hold a time or a count, and still be the same fault.
  const key = digest(source, fault.position?.file, fault.position?.line ?? fault.message.replace(/\d+/g, ''))
  const details = [describeFault(fault, source), ...describeFindings(findings, fault.position)].join('\n')
  return staticReport(card, source, findings) ?? { card, key, isStatic: false, details }
}
