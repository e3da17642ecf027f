// What is measured of a trial. The summary and the comparison both read this table.
import type { Case } from './cases.ts'
import { type Scored, scoreOf, type Trial } from './folder.ts'

export interface Measure {
  readonly label: string
  /** A rate is 1 or 0 for each trial. */
  readonly kind: 'rate' | 'mean'
  /** Which way is better, if either is. */
  readonly better?: 'higher' | 'lower'
  /** Nothing for a trial to which the measure does not apply. */
  readonly of: (scored: Scored, item: Case) => number | boolean | undefined
}

const when =
  (expect: Case['expect'], of: (scored: Scored) => boolean): Measure['of'] =>
  (scored, item) =>
    item.expect === expect ? of(scored) : undefined

const hasCard = ({ cards }: Scored): boolean => cards.length > 0

const found =
  (severity: string): Measure['of'] =>
  scored =>
    hasCard(scored) ? scored.cards.some(card => card.findings.some(finding => finding.severity === severity)) : undefined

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
    of: ({ cards }) => (cards.some(card => card.shown) ? cards.some(card => card.shown?.fault !== undefined) : undefined),
  },
  inputTokens: { label: 'Input tokens a trial', kind: 'mean', of: ({ tokens }) => tokens?.input },
  outputTokens: { label: 'Output tokens a trial', kind: 'mean', of: ({ tokens }) => tokens?.output },
} as const satisfies Record<string, Measure>

/** The measure's value in each trial that was scored, and to which it applies. */
export const valuesOf = (measure: Measure, trials: readonly Trial[]): number[] =>
  trials.flatMap(trial => {
    const scored = scoreOf(trial)
    const value = scored && measure.of(scored, trial.case)
    return value === undefined ? [] : Number(value)
  })

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)
export const mean = (values: readonly number[]): number => sum(values) / values.length
