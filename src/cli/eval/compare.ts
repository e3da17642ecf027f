// Compares two runs case by case, and claims nothing under two standard errors.
import { isDeepStrictEqual } from 'node:util'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type Run, scoreOf, type Trial } from './folder.ts'
import { mean, type Measure, MEASURES, sum, valuesOf } from './measures.ts'
import { headline } from './summary.ts'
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

export interface Comparison {
  readonly measures: Readonly<Record<string, Difference>>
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

export function compare(before: Run, after: Run): Comparison {
  const scored = (run: Run, id: string): Trial[] => run.trials.filter(trial => trial.case.id === id && scoreOf(trial))
  const cases: Pair[] = []
  const unpaired: string[] = []
  for (const id of new Set([...before.plan.cases, ...after.plan.cases].map(item => item.id))) {
    const [first, second] = [scored(before, id), scored(after, id)]
    if (first[0] && second[0] && isDeepStrictEqual(first[0].case, second[0].case)) cases.push([first, second])
    else unpaired.push(id)
  }
  if (cases.length === 0) throw new CannotRun(`No case was scored in both ${before.folder} and ${after.folder}.`)
  const measures = Object.entries(MEASURES).map(([id, measure]) => [id, differenceIn(measure, cases)])
  return { measures: Object.fromEntries(measures), unpaired }
}

export function comparisonAsText(first: Run, second: Run, { measures, unpaired }: Comparison): string {
  const rows = Object.entries(MEASURES).map(([id, { label, kind }]) => {
    const { pairs, before, after, standardError, verdict } = measures[id]!
    const show = (value: number, sign = ''): string => {
      if (Number.isNaN(value)) return '-'
      return sign + (kind === 'rate' ? `${(100 * value).toFixed(1)}%` : value.toFixed(0))
    }
    return [
      label,
      String(pairs),
      show(before),
      show(after),
      show(after - before, after > before ? '+' : ''),
      show(standardError),
      verdict,
    ]
  })
  return [
    `Before: ${first.folder}. ${headline(first)}\nAfter: ${second.folder}. ${headline(second)}`,
    tableAsText([['Measure', 'Pairs', 'Before', 'After', 'Change', 'Std. error', 'Verdict'], ...rows]),
    `A verdict takes two standard errors, and ${LEAST_PAIRS} pairs.`,
    ...(unpaired.length > 0 ? [`Left out, as they differ or were not scored in both: ${unpaired.join(', ')}`] : []),
  ].join('\n\n')
}
