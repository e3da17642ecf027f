// The judges' scores, as measures. Judges differ by a steady offset, so one judge's scores are never set against another's.
import { cardsOf } from '../cards.ts'
import type { Reply, Run, Scored, ScoredCard, Verdict } from '../folder.ts'
import { mean, type Measure } from '../measures.ts'
import { RUBRIC_ID } from './rubric.ts'

/** Under another version's rubric, a model counts as another judge. */
export const judgeOf = (verdict: Verdict): string =>
  'rubric' in verdict && verdict.rubric !== RUBRIC_ID ? `${verdict.judge} (rubric ${verdict.rubric})` : verdict.judge

export const verdictsIn = ({ trials }: Run): Verdict[] => trials.flatMap(cardsOf).flatMap(({ card }) => card.verdicts ?? [])

/** Those that gave at least one score. */
export const judgesOf = (run: Run): string[] =>
  [...new Set(verdictsIn(run).flatMap(verdict => ('score' in verdict ? judgeOf(verdict) : [])))].sort()

function scoreFrom(judge: string, { verdicts = [] }: ScoredCard): number {
  const verdict = verdicts.find(own => judgeOf(own) === judge)
  return verdict && 'score' in verdict ? verdict.score : Number.NaN
}

/** A trial's mean score. It has none unless every one of these judges scored every one of the cards. */
const scoreIn = (label: string, judges: readonly string[], repliesOf: (scored: Scored) => readonly Reply[]): Measure => ({
  label,
  kind: 'score',
  better: 'higher',
  of(scored) {
    const cards = repliesOf(scored).flatMap(reply => reply.cards)
    const score = mean(cards.flatMap(card => judges.map(judge => scoreFrom(judge, card))))
    return Number.isNaN(score) ? undefined : score
  },
})

export const scoresFrom = (judges: readonly string[]): Record<'firstReplies' | 'followUps', Measure> => ({
  firstReplies: scoreIn('first replies', judges, scored => [scored]),
  followUps: scoreIn('follow-ups', judges, scored => scored.followUps ?? []),
})
