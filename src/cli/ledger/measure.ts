// Measures all that a ledger covers, and says how that stands against it.
import { dirname, relative, resolve } from 'node:path'
import { type Finding, isError, type Skipped } from '../../contract/finding.ts'
import { counted, formatFinding, printable } from '../../checker/format.ts'
import { type RepairGroup, groupByRepair, idOf, type Observation } from '../../checker/browser/observations.ts'
import { THEMES, WIDTHS } from '../../checker/browser/render.ts'
import { examineCards } from '../check/examine.ts'
import { findPatchedCards } from '../cards.ts'
import { type Entry, type Ledger, STATUSES } from './file.ts'
import type { Measurement, Verdict } from './ratchet.ts'

export interface Run extends Measurement {
  /** A card with one of these cannot be measured, and no entry excuses it. */
  readonly errors: readonly Finding[]
  readonly skipped: readonly Skipped[]
}

export async function measure(path: string, { paths, workspace }: Ledger, cdn: string | undefined): Promise<Run> {
  const base = dirname(resolve(path))
  const fromHere = (stored: string): string => relative('.', resolve(base, stored)) || '.'
  const found = await findPatchedCards(paths.map(fromHere))
  const { environment, examined } = await examineCards(found.cards, {
    render: true,
    base,
    cdn,
    workspace: workspace && fromHere(workspace),
  })
  return {
    environment,
    cards: new Set(examined.filter(({ captures }) => captures.length === WIDTHS.length * THEMES.length).map(({ card }) => card)),
    observations: examined.flatMap(({ observations }) => observations).filter(({ severity }) => severity !== 'hint'),
    errors: examined.flatMap(({ read, findings }) => [...read.findings, ...findings]).filter(isError),
    skipped: [
      ...found.skipped,
      ...examined.flatMap(({ name, skipped }) => skipped.map(({ what, why }) => ({ what: `${what} in ${name}`, why }))),
    ],
  }
}

export const idsOf = (keyed: readonly { readonly key: string }[]): string => keyed.map(({ key }) => idOf(key)).join(',')

/** Folded by repair, but never across statuses. */
export function listFindings(observations: readonly Observation[], entries: readonly Entry[]): string[] {
  const byKey = new Map(entries.map(entry => [entry.key, entry]))
  const statusOf = ({ key }: Observation): string => byKey.get(key)?.status ?? 'no entry'
  const keysOf = (group: RepairGroup): string[] =>
    group.observations.map(observation => {
      const { key, offset } = observation
      const baseline = byKey.has(key) ? `, baseline ${byKey.get(key)!.baseline}` : ''
      return printable(`  ${idOf(key)}  ${statusOf(observation)}  ${key}  (offset ${offset}${baseline})`)
    })
  return groupByRepair(observations, statusOf).map(group => [formatFinding(group), ...keysOf(group)].join('\n'))
}

/** What is said whether or not the gate passes. */
export function notesOn(entries: readonly Entry[], run: Run, { unmeasured }: Verdict): string[] {
  const now = `${run.environment.browser} on ${run.environment.platform}`
  const instruments = entries.map(({ browser, platform }) => `${browser} on ${platform}`).filter(then => then !== now)
  const tally = STATUSES.flatMap(status => {
    const { length } = entries.filter(entry => entry.status === status)
    return length > 0 ? [`${length} ${status}`] : []
  })
  return [
    ...Array.from(new Set(instruments), then => {
      const count = counted(instruments.filter(other => other === then).length, 'baseline')
      return `Mismatch: ${then} measured ${count}, and this is ${now}. Offsets may differ for that reason alone.`
    }),
    ...unmeasured.map(
      ({ key, status }) => `Not measured: ${idOf(key)}  ${status}  ${key}. Its card is gone, or does not render.`,
    ),
    ...run.skipped.map(({ what, why }) => `Skipped ${what}: ${why}.`),
    `Measured ${counted(run.cards.size, 'card')} at ${WIDTHS.join(', ')} px, ${THEMES.join(' and ')}. Entries: ${tally.join(', ') || 'none'}.`,
  ].map(printable)
}
