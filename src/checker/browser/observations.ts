// Merges what the probes found in six captures into one observation for each key, and groups those that one edit would repair.
import { createHash } from 'node:crypto'
import type { Finding, Severity } from '../../contract/finding.ts'
import { type Box, PROBES, type ProbeFinding } from '../../contract/probes.ts'
import { counted } from '../format.ts'
import type { Position } from '../../contract/source.ts'
import type { Marked, Origin } from './marks.ts'
import { type Capture, THEMES } from './render.ts'

export interface Occurrence extends Pick<Capture, 'width' | 'theme'> {
  readonly offset: number
  readonly box: Box
}

/** All but `seen` is from the capture with the largest offset. `origin` is in the user's own file. */
export interface Observation extends Omit<ProbeFinding, 'box' | 'mark' | 'place'> {
  readonly key: string
  readonly card: string
  readonly severity: Severity
  readonly origin: Origin
  readonly seen: readonly Occurrence[]
}

/** Observations that one edit would repair, shown as one finding. */
export interface RepairGroup extends Finding {
  readonly component?: string
  readonly classes: string
  readonly repair: string
  readonly observations: readonly Observation[]
}

/** A key, short enough to type. */
export const idOf = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 8)

/** `card` is the card's name in keys. */
export function observe(
  card: string,
  captures: readonly Capture[],
  marked: Marked,
  locate: (position: Position) => Position,
): Observation[] {
  const byKey = new Map<string, Observation>()
  for (const { width, theme, findings } of captures) {
    for (const { box, mark, place, ...finding } of findings) {
      const key = `${finding.rule} ${card} ${place}${finding.edge === 'none' ? '' : `:${finding.edge}`}`
      const origin = marked.originOf(mark)
      const severity = PROBES[finding.rule as keyof typeof PROBES] ?? 'warning'
      const known = byKey.get(key)
      const worst =
        known && known.offset >= finding.offset
          ? known
          : { ...finding, key, card, severity, origin: { ...origin, ...locate(origin) } }
      byKey.set(key, { ...worst, seen: [...(known?.seen ?? []), { width, theme, offset: finding.offset, box }] })
    }
  }
  return [...byKey.values()]
}

const unique = <A>(values: readonly A[]): A[] => [...new Set(values)]

function whereSeen(observations: readonly Observation[]): string {
  const seen = observations.flatMap(observation => observation.seen)
  const themes = unique(seen.map(({ theme }) => theme))
  const widths = unique(seen.map(({ width }) => width)).sort((a, b) => a - b)
  return `at ${widths.join(', ')} px${themes.length < THEMES.length ? `, ${themes[0]}` : ''}`
}

const repairOf = ({ origin, term, edge }: Observation): string =>
  [origin.component ?? 'the card', term, ...(edge === 'none' ? [] : [edge])].join(' · ')

function toGroup(observations: readonly Observation[]): RepairGroup {
  const worst = observations.reduce((a, b) => (b.offset > a.offset ? b : a))
  const { rule, severity, origin, tag, text, classes, message, fix } = worst
  const element = `<${tag}${classes ? ` class="${classes}"` : ''}>${text ? ` "${text}"` : ''}`
  const lines = unique(observations.map(other => other.origin.line))
    .filter(line => line !== origin.line)
    .sort((a, b) => a - b)
  const elsewhere = lines.length > 0 ? `, at ${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}` : ''
  const others =
    observations.length > 1 ? ` The same repair for ${counted(observations.length - 1, 'more element')}${elsewhere}.` : ''
  const evidence = `Seen ${whereSeen(observations)}: ${element}${origin.component ? ` in ${origin.component}` : ''}.`
  return {
    rule,
    severity,
    ...origin,
    message: `${message} ${evidence}${others}`,
    fix,
    classes,
    repair: repairOf(worst),
    observations,
  }
}

/** Observations of one rule are grouped when they share component, box term and edge, and also `status`. In order of place. */
export function groupByRepair(
  observations: readonly Observation[],
  status: (observation: Observation) => string = () => '',
): RepairGroup[] {
  const groups = new Map<string, Observation[]>()
  for (const observation of observations) {
    const { card, origin, rule } = observation
    const repair = JSON.stringify([card, origin.file, rule, repairOf(observation), status(observation)])
    groups.set(repair, [...(groups.get(repair) ?? []), observation])
  }
  return Array.from(groups.values(), toGroup).sort(
    (a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line || a.column - b.column,
  )
}
