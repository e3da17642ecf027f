// The rules of the ledger. Nothing here measures or writes.
import { type Environment, SCALE } from '../../checker/browser/harness.ts'
import { idOf, type Observation } from '../../checker/browser/observations.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import type { Entry, Status } from './file.ts'

/** One run of the whole matrix. */
export interface Measurement {
  readonly environment: Environment
  /** The cards that were seen in every capture. */
  readonly cards: ReadonlySet<string>
  /** Without hints. */
  readonly observations: readonly Observation[]
}

export interface Verdict {
  readonly unlisted: readonly Observation[]
  readonly worse: readonly Observation[]
  /** Better than their baselines, and free to become `fixed`. */
  readonly better: readonly Entry[]
  /** Their cards were not measured. */
  readonly unmeasured: readonly Entry[]
  readonly passed: boolean
}

/** One device pixel for a length. A contrast ratio may round differently, and an access fault is there or not. */
const toleranceOf = (key: string): number => (key.startsWith('axe:') ? 0 : key.startsWith('CONTRAST ') ? 0.05 : 1 / SCALE)

/** Offsets have two decimals, and their difference must not be a hair over the tolerance by rounding. */
const exceeds = (offset: number, baseline: number, key: string): boolean =>
  Math.round((offset - baseline - toleranceOf(key)) * 100) > 0

const offsetsOf = ({ observations }: Measurement): Map<string, number> =>
  new Map(observations.map(({ key, offset }) => [key, offset]))

export function judge(entries: readonly Entry[], measurement: Measurement): Verdict {
  const { cards, observations } = measurement
  const baselines = new Map(entries.map(({ key, baseline }) => [key, baseline]))
  const offsets = offsetsOf(measurement)
  const unlisted = observations.filter(({ key }) => !baselines.has(key))
  const worse = observations.filter(({ key, offset }) => baselines.has(key) && exceeds(offset, baselines.get(key)!, key))
  const better = entries.filter(
    ({ key, card, status, baseline }) =>
      cards.has(card) && status !== 'promoted' && exceeds(baseline, offsets.get(key) ?? 0, key),
  )
  const unmeasured = entries.filter(({ card }) => !cards.has(card))
  const passed = unlisted.length === 0 && worse.length === 0 && !unmeasured.some(({ status }) => status === 'promoted')
  return { unlisted, worse, better, unmeasured, passed }
}

/** Adds an entry for each finding that has none. The others are left exactly as they are. */
export function enter(entries: readonly Entry[], measurement: Measurement): Entry[] {
  const added = judge(entries, measurement).unlisted.map(({ key, card, offset, origin, tag, classes }): Entry => {
    const evidence = `${origin.component ?? 'line'}:${origin.line} <${tag}${classes ? ` class="${classes}"` : ''}>`
    return { key, card, status: 'new', baseline: offset, ...measurement.environment, evidence }
  })
  return [...entries, ...added]
}

export function findEntries(entries: readonly Entry[], ids: readonly string[]): Entry[] {
  return ids.map(id => {
    const entry = entries.find(({ key }) => idOf(key) === id)
    if (entry) return entry
    throw new CannotRun(`The ledger has no entry ${id}.`)
  })
}

/** A contract that could be demoted could be `fixed` in two steps. */
export function refusePromoted(entries: readonly Entry[], status: Status): void {
  const contract = entries.find(entry => entry.status === 'promoted')
  if (contract && status !== 'promoted')
    throw new CannotRun(`${idOf(contract.key)} is promoted: it is a hard contract, and cannot become ${status}.`)
}

/** Changes the status and the note, and never a baseline. */
export function review(
  entries: readonly Entry[],
  chosen: readonly Entry[],
  status?: Exclude<Status, 'fixed'>,
  note?: string,
): Entry[] {
  if (status) refusePromoted(chosen, status)
  return entries.map(entry =>
    chosen.includes(entry) ? { ...entry, status: status ?? entry.status, note: note ?? entry.note } : entry,
  )
}

/** `chosen` must be among the `better` of a verdict that passed. Each takes the offset that was just measured. */
export function markFixed(entries: readonly Entry[], chosen: readonly Entry[], measurement: Measurement): Entry[] {
  const offsets = offsetsOf(measurement)
  return entries.map(entry =>
    chosen.includes(entry)
      ? { ...entry, status: 'fixed', baseline: offsets.get(entry.key) ?? 0, ...measurement.environment }
      : entry,
  )
}
