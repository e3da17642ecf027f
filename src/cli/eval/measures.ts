// What is measured of a trial. The summary and the comparison both read this table.
import { byteLength } from '../../contract/limits.ts'
import type { Case } from './cases.ts'
import { type Reply, type Scored, type ScoredCard, scoreOf, type Trial } from './folder.ts'

export interface Measure {
  readonly label: string
  /** A rate's values are 1 or 0. A size is a mean that is shown with its median, and a score one that is shown with decimals. */
  readonly kind: 'rate' | 'mean' | 'size' | 'score'
  /** Which way is better, if either is. */
  readonly better?: 'higher' | 'lower'
  /** A list for a measure of each card or each follow-up. */
  readonly of: (scored: Scored, item: Case) => Value | readonly Value[]
}

/** Undefined where the measure does not apply. */
type Value = number | boolean | undefined

const when =
  (expect: Case['expect'], of: (scored: Scored) => boolean): Measure['of'] =>
  (scored, item) =>
    item.expect === expect ? of(scored) : undefined

const hasCard = ({ cards }: Reply): boolean => cards.length > 0

const found =
  (severity: string) =>
  (reply: Reply): Value =>
    hasCard(reply) ? reply.cards.some(card => card.findings.some(finding => finding.severity === severity)) : undefined

const failedInBrowser = ({ cards }: Reply): Value =>
  cards.some(card => card.shown) ? cards.some(card => card.shown?.fault !== undefined) : undefined

export const bytesOf = ({ source }: ScoredCard): number => sum(Object.values(source.files).map(byteLength))

/** A card that was cut off, or that lacks a patch, is not of the size that the model meant. */
const sizes =
  (kind: ScoredCard['kind']): Measure['of'] =>
  ({ cards }) =>
    cards
      .filter(card => card.kind === kind && !card.findings.some(({ rule }) => rule === 'cut-off' || rule === 'failed-patch'))
      .map(bytesOf)

/** Over the replies that had a card to change. The first reply is one of them if the case's earlier turns hold a card. */
const inFollowUps =
  (of: (reply: Reply, patches: NonNullable<Reply['patches']>) => Value): Measure['of'] =>
  scored =>
    [scored, ...(scored.followUps ?? [])].map(reply => reply.patches && of(reply, reply.patches))

export const MEASURES = {
  cardRate: { label: 'Card, where one is wanted', kind: 'rate', better: 'higher', of: when('card', hasCard) },
  unwantedCards: { label: 'Card, where prose is wanted', kind: 'rate', better: 'lower', of: when('prose', hasCard) },
  skillLoads: { label: 'Skill loaded, where a card is wanted', kind: 'rate', of: when('card', scored => scored.loadedSkill) },
  tablesInstead: {
    label: 'Table instead of a card',
    kind: 'rate',
    better: 'lower',
    of: when('card', scored => !hasCard(scored) && scored.tables > 0),
  },
  listingsInstead: {
    label: 'tsx listing instead of a card',
    kind: 'rate',
    better: 'lower',
    of: when('card', scored => !hasCard(scored) && scored.listings > 0),
  },
  errors: { label: 'Checker errors, in replies with a card', kind: 'rate', better: 'lower', of: found('error') },
  warnings: { label: 'Checker warnings, in replies with a card', kind: 'rate', better: 'lower', of: found('warning') },
  faults: {
    label: 'Failed in the browser, of those run there',
    kind: 'rate',
    better: 'lower',
    of: failedInBrowser,
  },
  cardBytes: { label: 'Bytes of an inline card', kind: 'size', of: sizes('inline') },
  canvasBytes: { label: 'Bytes of a canvas', kind: 'size', of: sizes('canvas') },
  inputTokens: { label: 'Input tokens a first reply', kind: 'mean', of: ({ tokens }) => tokens?.input },
  outputTokens: { label: 'Output tokens a first reply', kind: 'mean', of: ({ tokens }) => tokens?.output },
  patchesUsed: { label: 'Follow-up answered with a patch', kind: 'rate', of: inFollowUps((_, { sent }) => sent > 0) },
  rewrites: {
    label: 'Follow-up answered with a whole card',
    kind: 'rate',
    of: inFollowUps((reply, { sent }) => sent === 0 && hasCard(reply)),
  },
  patchesApplied: {
    label: 'Every patch applied, of those with one',
    kind: 'rate',
    better: 'higher',
    of: inFollowUps((_, { sent, applied }) => (sent > 0 ? applied === sent : undefined)),
  },
  followUpErrors: { label: 'Checker errors after a follow-up', kind: 'rate', better: 'lower', of: inFollowUps(found('error')) },
  followUpFaults: {
    label: 'Failed in the browser after a follow-up',
    kind: 'rate',
    better: 'lower',
    of: inFollowUps(failedInBrowser),
  },
  followUpInputTokens: { label: 'Input tokens a follow-up', kind: 'mean', of: inFollowUps(({ tokens }) => tokens?.input) },
  followUpOutputTokens: { label: 'Output tokens a follow-up', kind: 'mean', of: inFollowUps(({ tokens }) => tokens?.output) },
} as const satisfies Record<string, Measure>

/** The measure's values in the trials that were scored, wherever it applies. */
export const valuesOf = (measure: Measure, trials: readonly Trial[]): number[] =>
  trials.flatMap(trial => {
    const scored = scoreOf(trial)
    return [scored && measure.of(scored, trial.case)].flat().flatMap(value => (value === undefined ? [] : Number(value)))
  })

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)
export const mean = (values: readonly number[]): number => sum(values) / values.length

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return mean(sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1))
}
