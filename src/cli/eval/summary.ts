// One run's figures, with all that they leave out.
import { counted, printable } from '../../checker/format.ts'
import { type Run, scoreOf, type Trial } from './folder.ts'
import { mean, type Measure, MEASURES, sum, valuesOf } from './measures.ts'
import { type Table, tableAsText } from './table.ts'

function figure(measure: Measure, trials: readonly Trial[]): string {
  const values = valuesOf(measure, trials)
  if (values.length === 0) return '-'
  if (measure.kind === 'mean') return String(Math.round(mean(values)))
  return `${sum(values)}/${values.length} (${Math.round(100 * mean(values))}%)`
}

export function headline({ plan: { setup }, trials }: Run): string {
  const scores = trials.flatMap(trial => scoreOf(trial) ?? [])
  const model = scores[0] ? `Model ${scores[0].model}, ` : ''
  return `${model}dsh ${setup.host}, plugin ${setup.plugin}: ${scores.length} of ${counted(trials.length, 'trial')} scored.`
}

export function tablesOf({ trials }: Run): Table[] {
  const byShape = [...new Set(trials.map(trial => trial.case.shape))].map(shape => {
    const own = trials.filter(trial => trial.case.shape === shape)
    const anyCard: Measure = { label: 'Cards', kind: 'rate', of: ({ cards }) => cards.length > 0 }
    const measures = [anyCard, MEASURES.skillLoads, MEASURES.tablesInstead, MEASURES.errors, MEASURES.outputTokens]
    return [printable(shape), ...measures.map(measure => figure(measure, own))]
  })
  return [
    [['Measure', 'Result'], ...Object.values(MEASURES).map(measure => [measure.label, figure(measure, trials)])],
    [['Shape', 'Cards', 'Skill', 'Tables', 'Errors', 'Output tokens'], ...byShape],
  ]
}

export function notesOf({ trials }: Run): string[] {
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
    ...naming('Not run in a browser', trial => scoreOf(trial)?.cards.some(card => !card.shown)),
  ]
}

export const summaryAsText = (run: Run): string =>
  [headline(run), ...tablesOf(run).map(tableAsText), notesOf(run).join('\n')].filter(Boolean).join('\n\n')

export function summaryAsJson(run: Run): string {
  const measures = Object.entries(MEASURES).map(([id, measure]) => {
    const values = valuesOf(measure, run.trials)
    return [id, { total: sum(values), trials: values.length }]
  })
  return JSON.stringify({ setup: run.plan.setup, measures: Object.fromEntries(measures), notes: notesOf(run) }, null, 2)
}
