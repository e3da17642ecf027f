// From what each capture showed, to one observation for each structural key, and to one finding for each repair.
import { createHash } from 'node:crypto'
import type { Finding, Severity } from '../../contract/finding.ts'
import { type Box, PROBES, type Sighting } from '../../contract/probes.ts'
import { counted } from '../format.ts'
import type { Position } from '../../contract/source.ts'
import type { Marked, Origin } from './marks.ts'
import { type Capture, THEMES } from './render.ts'

export interface Seen extends Pick<Capture, 'width' | 'theme'> {
  readonly offset: number
  readonly box: Box
}

/** All but `seen` is from the capture with the largest offset. `origin` is in the user's own file. */
export interface Observation extends Omit<Sighting, 'box' | 'mark' | 'place'> {
  readonly key: string
  readonly card: string
  readonly severity: Severity
  readonly origin: Origin
  readonly seen: readonly Seen[]
}

/** Observations with one repair. */
export interface Fold extends Finding {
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
  for (const { width, theme, sightings } of captures) {
    for (const { box, mark, place, ...sighting } of sightings) {
      const key = `${sighting.rule} ${card} ${place}${sighting.edge === 'none' ? '' : `:${sighting.edge}`}`
      const origin = marked.originOf(mark)
      const severity = PROBES[sighting.rule as keyof typeof PROBES] ?? 'warning'
      const known = byKey.get(key)
      const worst =
        known && known.offset >= sighting.offset
          ? known
          : { ...sighting, key, card, severity, origin: { ...origin, ...locate(origin) } }
      byKey.set(key, { ...worst, seen: [...(known?.seen ?? []), { width, theme, offset: sighting.offset, box }] })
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

function toFold(observations: readonly Observation[]): Fold {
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

/** Observations of one rule fold when they share component, box term and edge, and also `status`. In order of place. */
export function foldByRepair(
  observations: readonly Observation[],
  status: (observation: Observation) => string = () => '',
): Fold[] {
  const folds = new Map<string, Observation[]>()
  for (const observation of observations) {
    const { card, origin, rule } = observation
    const repair = JSON.stringify([card, origin.file, rule, repairOf(observation), status(observation)])
    folds.set(repair, [...(folds.get(repair) ?? []), observation])
  }
  return Array.from(folds.values(), toFold).sort(
    (a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line || a.column - b.column,
  )
}
