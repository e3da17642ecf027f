// Compares two runs case by case, and claims nothing under two standard errors.
import { isDeepStrictEqual } from 'node:util'
import { printable } from '../../checker/format.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { withoutFollowUps } from './cases.ts'
import { type Run, scoreOf, type Trial } from './folder.ts'
import { judgesOf, scoresFrom } from './judge/scores.ts'
import { mean, type Measure, MEASURES, sum, valuesOf } from './measures.ts'
import { headline, unjudgedIn } from './summary.ts'
import { tableAsText } from './table.ts'

/** With fewer, the standard error is itself too uncertain: two cases that both flipped would have none. */
const LEAST_PAIRS = 5

export interface Difference {
  readonly pairs: number
  readonly before: number
  readonly after: number
  /** Of the mean difference. Not a number with fewer than two pairs. */
  readonly standardError: number
  readonly verdict: 'too few pairs' | 'no clear change' | 'better' | 'worse' | 'higher' | 'lower'
}

/** A judge's scores mean nothing by themselves, so only their change is given. */
export interface JudgedDifference extends Omit<Difference, 'before' | 'after'> {
  /** One judge, or all that the runs share. */
  readonly judges: readonly string[]
  readonly replies: string
  readonly change: number
}

export interface Comparison {
  readonly measures: Readonly<Record<string, Difference>>
  readonly judged: readonly JudgedDifference[]
  /** The judges that scored only one of the runs. */
  readonly unpairedJudges: readonly string[]
  /** The cases whose follow-ups differ. Only their first replies are compared. */
  readonly unpairedFollowUps: readonly string[]
  /** The cases that are not the same in both runs, or were not scored in both. */
  readonly unpaired: readonly string[]
}

type Pair = readonly [before: readonly Trial[], after: readonly Trial[]]

/** Repeats of one case are not independent, so they are averaged first, and a case counts once. */
function differenceIn(measure: Measure, cases: readonly Pair[]): Difference {
  const pairs = cases
    .map(([first, second]) => ({ before: mean(valuesOf(measure, first)), after: mean(valuesOf(measure, second)) }))
    .filter(({ before, after }) => !Number.isNaN(after - before))
  const changes = pairs.map(({ before, after }) => after - before)
  const change = mean(changes)
  const standardError = Math.sqrt(sum(changes.map(value => (value - change) ** 2)) / (pairs.length - 1) / pairs.length)

  function verdict(): Difference['verdict'] {
    if (pairs.length < LEAST_PAIRS) return 'too few pairs'
    if (change === 0 || Math.abs(change) < 2 * standardError) return 'no clear change'
    const direction = change > 0 ? 'higher' : 'lower'
    if (measure.better === undefined) return direction
    return direction === measure.better ? 'better' : 'worse'
  }
  const [before, after] = [mean(pairs.map(pair => pair.before)), mean(pairs.map(pair => pair.after))]
  return { pairs: pairs.length, before, after, standardError, verdict: verdict() }
}

function judgedDifferences(judges: readonly string[], cases: readonly Pair[]): JudgedDifference[] {
  const groups = [...judges.map(judge => [judge]), ...(judges.length > 1 ? [judges] : [])]
  return groups.flatMap(group =>
    Object.values(scoresFrom(group)).map(measure => {
      const { before, after, ...difference } = differenceIn(measure, cases)
      return { judges: group, replies: measure.label, change: after - before, ...difference }
    }),
  )
}

const firstReplyOnly = (trial: Trial): Trial => ({ ...trial, outcome: { ...scoreOf(trial)!, followUps: undefined } })

export function compare(before: Run, after: Run): Comparison {
  const scored = (run: Run, id: string): Trial[] => run.trials.filter(trial => trial.case.id === id && scoreOf(trial))
  const cases: Pair[] = []
  const unpaired: string[] = []
  const unpairedFollowUps: string[] = []
  for (const id of new Set([...before.plan.cases, ...after.plan.cases].map(item => item.id))) {
    const [first, second] = [scored(before, id), scored(after, id)]
    const [one, other] = [first[0]?.case, second[0]?.case]
    if (!one || !other || !isDeepStrictEqual(withoutFollowUps(one), withoutFollowUps(other))) unpaired.push(id)
    else if (isDeepStrictEqual(one.followUps ?? [], other.followUps ?? [])) cases.push([first, second])
    else {
      unpairedFollowUps.push(id)
      cases.push([first.map(firstReplyOnly), second.map(firstReplyOnly)])
    }
  }
  if (cases.length === 0) throw new CannotRun(`No case was scored in both ${before.folder} and ${after.folder}.`)

  const [judgesBefore, judgesAfter] = [judgesOf(before), judgesOf(after)]
  const shared = judgesBefore.filter(judge => judgesAfter.includes(judge))
  return {
    measures: Object.fromEntries(Object.entries(MEASURES).map(([id, measure]) => [id, differenceIn(measure, cases)])),
    judged: judgedDifferences(shared, cases),
    unpaired,
    unpairedFollowUps,
    unpairedJudges: [...judgesBefore, ...judgesAfter].filter(judge => !shared.includes(judge)),
  }
}

function show(kind: Measure['kind'], value: number): string {
  if (Number.isNaN(value)) return '-'
  return kind === 'rate' ? `${(100 * value).toFixed(1)}%` : value.toFixed(kind === 'score' ? 2 : 0)
}

const signed = (kind: Measure['kind'], change: number): string => (change > 0 ? '+' : '') + show(kind, change)

export function comparisonAsText(first: Run, second: Run, comparison: Comparison): string {
  const { measures, judged, unpaired, unpairedFollowUps, unpairedJudges } = comparison
  const rows = Object.entries(MEASURES).map(([id, { label, kind }]) => {
    const { pairs, before, after, standardError, verdict } = measures[id]!
    return [
      label,
      String(pairs),
      show(kind, before),
      show(kind, after),
      signed(kind, after - before),
      show(kind, standardError),
      verdict,
    ]
  })
  const judgeRows = judged.map(({ judges, replies, pairs, change, standardError, verdict }) => [
    `${judges.length > 1 ? `All ${judges.length} judges` : printable(judges[0]!)}, ${replies}`,
    String(pairs),
    signed('score', change),
    show('score', standardError),
    verdict,
  ])
  const naming = (what: string, names: readonly string[]): string[] =>
    names.length > 0 ? [printable(`${what}: ${names.join(', ')}`)] : []
  const notes = [
    ...naming('Left out, as they differ or were not scored in both', unpaired),
    ...naming('Only the first replies are compared, as the follow-ups differ', unpairedFollowUps),
    ...naming('Judges left out, as they scored only one of the runs', unpairedJudges),
    ...[first, second].flatMap(run => unjudgedIn(run).map(note => `In ${run.folder}: ${note}`)),
  ]
  return [
    `Before: ${first.folder}. ${headline(first)}\nAfter: ${second.folder}. ${headline(second)}`,
    tableAsText([['Measure', 'Pairs', 'Before', 'After', 'Change', 'Std. error', 'Verdict'], ...rows]),
    judged.length > 0 && tableAsText([['Score, from 1 to 10', 'Pairs', 'Change', 'Std. error', 'Verdict'], ...judgeRows]),
    `A verdict takes two standard errors, and ${LEAST_PAIRS} pairs.`,
    notes.join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}
