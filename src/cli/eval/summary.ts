// One run's figures, with all that they leave out.
import { counted, printable } from '../../checker/format.ts'
import { cardsOf } from './cards.ts'
import { type Run, scoreOf, type Trial } from './folder.ts'
import { judgesOf, scoresFrom, verdictsIn } from './judge/scores.ts'
import { mean, type Measure, MEASURES, median, sum, valuesOf } from './measures.ts'
import { type Table, tableAsText } from './table.ts'

function figure(measure: Measure, trials: readonly Trial[]): string {
  const values = valuesOf(measure, trials)
  if (values.length === 0) return '-'
  if (measure.kind === 'mean') return String(Math.round(mean(values)))
  if (measure.kind === 'size') return `${Math.round(mean(values))} (median ${Math.round(median(values))})`
  if (measure.kind === 'score') return `${mean(values).toFixed(2)} (${counted(values.length, 'trial')})`
  return `${sum(values)}/${values.length} (${Math.round(100 * mean(values))}%)`
}

export function headline({ plan: { setup }, trials }: Run): string {
  const scores = trials.flatMap(trial => scoreOf(trial) ?? [])
  const model = scores[0] ? `Model ${scores[0].model}, ` : ''
  return `${model}dsh ${setup.host}, plugin ${setup.plugin}: ${scores.length} of ${counted(trials.length, 'trial')} scored.`
}

export function tablesOf(run: Run): Table[] {
  const { trials } = run
  const byShape = [...new Set(trials.map(trial => trial.case.shape))].map(shape => {
    const own = trials.filter(trial => trial.case.shape === shape)
    const anyCard: Measure = { label: 'Cards', kind: 'rate', of: ({ cards }) => cards.length > 0 }
    const measures = [anyCard, MEASURES.skillLoads, MEASURES.tablesInstead, MEASURES.errors, MEASURES.outputTokens]
    return [printable(shape), ...measures.map(measure => figure(measure, own))]
  })
  const byJudge = judgesOf(run).map(judge => [
    printable(judge),
    ...Object.values(scoresFrom([judge])).map(measure => figure(measure, trials)),
  ])
  return [
    [['Measure', 'Result'], ...Object.values(MEASURES).map(measure => [measure.label, figure(measure, trials)])],
    [['Shape', 'Cards', 'Skill', 'Tables', 'Errors', 'Output tokens'], ...byShape],
    ...(byJudge.length > 0 ? [[['Judge, from 1 to 10', 'First replies', 'Follow-ups'], ...byJudge]] : []),
  ]
}

/** A line for each judge and reason, with the cards that it covers. */
export function unjudgedIn(run: Run): string[] {
  const cards = run.trials.flatMap(cardsOf)
  return [...new Set(verdictsIn(run).map(({ judge }) => judge))].flatMap(judge => {
    const byReason = new Map<string, string[]>()
    for (const { name, card } of cards) {
      const verdict = card.verdicts?.find(own => own.judge === judge) ?? { leftOut: 'it has not been asked' }
      if ('leftOut' in verdict) byReason.set(verdict.leftOut, [...(byReason.get(verdict.leftOut) ?? []), name])
    }
    return Array.from(byReason, ([reason, names]) => printable(`No score from ${judge} for ${names.join(', ')}, since ${reason}`))
  })
}

export function notesOf(run: Run): string[] {
  const { trials } = run
  const naming = (what: string, test: (trial: Trial) => unknown): string[] => {
    const names = trials.filter(test).map(trial => trial.name)
    return names.length > 0 ? [`${what}: ${names.join(', ')}`] : []
  }
  return [
    ...trials.flatMap(({ name, outcome }) =>
      outcome && 'leftOut' in outcome ? `Left out ${name}, since ${printable(outcome.leftOut)}` : [],
    ),
    ...naming('Not played yet', trial => !trial.outcome),
    ...naming(
      'Scored, but the prompt did not tell the model about cards (try "dsh-live-ui doctor")',
      trial => scoreOf(trial)?.taught === false,
    ),
    ...naming('Not run in a browser', trial => cardsOf(trial).some(({ card }) => !card.shown)),
    ...naming('A follow-up is not counted, as there was no card to change', trial =>
      scoreOf(trial)?.followUps?.some(reply => !reply.patches),
    ),
    ...unjudgedIn(run),
  ]
}

export const summaryAsText = (run: Run): string =>
  [headline(run), ...tablesOf(run).map(tableAsText), notesOf(run).join('\n')].filter(Boolean).join('\n\n')

export function summaryAsJson(run: Run): string {
  const totals = (measures: Readonly<Record<string, Measure>>): object =>
    Object.fromEntries(
      Object.entries(measures).map(([id, measure]) => {
        const values = valuesOf(measure, run.trials)
        const middle = measure.kind === 'size' && values.length > 0 ? median(values) : undefined
        return [id, { total: sum(values), trials: values.length, median: middle }]
      }),
    )
  const judges = Object.fromEntries(judgesOf(run).map(judge => [judge, totals(scoresFrom([judge]))]))
  return JSON.stringify({ setup: run.plan.setup, measures: totals(MEASURES), judges, notes: notesOf(run) }, null, 2)
}
