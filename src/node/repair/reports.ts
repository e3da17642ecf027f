// Turns a card's source, and the fault that the page saw in it, into a report.
import { createHash } from 'node:crypto'
import * as Effect from 'effect/Effect'
import type { CardRef } from '../../contract/calls/repair.ts'
import { type Finding, isError } from '../../contract/finding.ts'
import type { CardSource, Fault } from '../../contract/source.ts'
import { Settings } from '../../services/Settings.ts'
import { type Broken, describeFault, describeFindings } from './notice.ts'
import type { Entry } from './record.ts'

export interface Report extends Entry, Broken {
  /** The checker finds the error with no browser. */
  readonly isStatic: boolean
}

/** A checker that breaks must not keep a fault that the page saw from the model. */
export const findingsOf = (source: CardSource): Effect.Effect<readonly Finding[], never, Settings> =>
  Effect.flatMap(Settings, settings =>
    Effect.tryPromise(async () => (await import('../checking/check.ts')).check(source, settings.get().cdn !== 'off').findings),
  ).pipe(Effect.catchAll(error => Effect.as(Effect.logWarning('dsh-live-ui: the checker failed', error.cause), [])))

export const digest = ({ files }: CardSource, ...more: unknown[]): string =>
  createHash('sha256')
    .update(JSON.stringify([Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)), more]))
    .digest('hex')
    .slice(0, 16)

export const staticReport = (card: CardRef, source: CardSource, findings: readonly Finding[]): Report | undefined =>
  findings.some(isError)
    ? { card, key: digest(source), isStatic: true, details: describeFindings(findings).join('\n') }
    : undefined

/** Whatever the page saw in a source with errors, those errors are the report. */
export const reportOf = (card: CardRef, source: CardSource, fault: Fault): Effect.Effect<Report, never, Settings> =>
  Effect.map(findingsOf(source), findings => {
    // A message can hold a time or a count, and still be the same fault.
    const key = digest(source, fault.position?.file, fault.position?.line ?? fault.message.replace(/\d+/g, ''))
    const details = [describeFault(fault, source), ...describeFindings(findings, fault.position)].join('\n')
    return staticReport(card, source, findings) ?? { card, key, isStatic: false, details }
  })
