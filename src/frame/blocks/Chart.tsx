// A chart from rows, with its legend, and its numbers as a table for screen readers.
import type * as Ui from '$dsh/ui'
import { useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { ALL_COLOUR_NAMES } from '../../contract/colours.ts'
import { css, FLOATING } from '../kit/shared/css.ts'
import { say } from '../kit/shared/part.tsx'
import { createLabels, unitAboveAxis, type Labels } from './chart/labels.ts'
import { ColumnError, createModel, type Model } from './chart/model.ts'
import { DEFAULT_HEIGHT, liesOnItsSide, Plot, Swatch } from './chart/Plot.tsx'
import { EmptyNotice, ErrorNotice } from './shared/Notice.tsx'
import { createFormatter } from './shared/numbers.ts'
import { readData, sample, useStableRows } from './shared/rows.ts'
import { blockClass } from './shared/styles.ts'
import { useWidth } from './shared/useWidth.ts'

// The plot has a width in pixels. `contain` keeps that from holding its parent open when the card gets narrower.
css(`
.ui-chart {
  position: relative; display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; width: 100%;
  & :where(:focus:not(:focus-visible)) { outline: none }
  &:where([data-selectable]) :where(.recharts-surface) { cursor: pointer }
}
.ui-chart-plot { contain: inline-size; &:where([data-kind='pie']) { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 8px 24px } }
.ui-chart-legend { display: flex; flex-wrap: wrap; gap: 2px 12px; min-width: 0; font-size: 0.75rem; &:where([data-kind='pie'] > *) { display: grid } }
.ui-chart-entry {
  display: flex; align-items: center; gap: 6px; min-width: 0;
  & > :where(span) { min-width: 0; color: var(--color-muted); overflow-wrap: anywhere }
  & > :where(b) { margin-inline-start: auto; padding-inline-start: 8px; font-weight: 500; font-variant-numeric: tabular-nums; white-space: nowrap }
}
.ui-chart-swatch { flex: none; width: 8px; height: 8px; border-radius: 2px; forced-color-adjust: none }
.ui-chart-tip { ${FLOATING} width: max-content; max-width: 15rem; padding: 6px 10px; font-size: 0.75rem }
.ui-chart-x { text-align: center }
`)

/** A screen reader gets at most this many rows, spread over the whole chart. */
const MOST_SPOKEN = 40

function nameOf({ kind, series, xName }: Model, title?: string): string {
  const chart = {
    bar: say('Bar chart', '柱状图'),
    line: say('Line chart', '折线图'),
    area: say('Area chart', '面积图'),
    scatter: say('Scatter plot', '散点图'),
    pie: say('Pie chart', '饼图'),
  }[kind]
  return `${chart}: ${title ?? series.join(', ') + (xName && say(` by ${xName}`, `，按 ${xName}`))}`
}

function explain({ column, columns }: ColumnError): string {
  const lack = column === undefined ? say('no column of numbers', '数字列') : say(`no column “${column}”`, `“${column}”列`)
  return say(`The data has ${lack}. It has: ${columns.join(', ')}.`, `数据中没有${lack}。现有的列：${columns.join('、')}。`)
}

function Legend({ model, labels, colourOf }: { model: Model; labels: Labels; colourOf: (index: number) => string }): ReactNode {
  const sizes = model.points.map(point => point.values[0] ?? 0)
  const total = sizes.reduce((sum, size) => sum + size, 0)
  const share = createFormatter({ format: 'percent' })
  const figure = (size: number): string => [...new Set([labels.y(size), share(size / total)])].join(' · ')
  return (
    <ul className="ui-chart-legend">
      {(model.kind === 'pie' ? model.points.map(point => point.x) : model.series).map((name, index) => (
        <li key={index} className="ui-chart-entry">
          <Swatch colour={colourOf(index)} />
          <span>{name}</span>
          {model.kind === 'pie' && <b>{figure(sizes[index]!)}</b>}
        </li>
      ))}
    </ul>
  )
}

const SpokenTable = ({ model, labels }: { model: Model; labels: Labels }): ReactNode => (
  <div className="ui-unseen">
    <table>
      <thead>
        <tr>
          {[model.xName || '#', ...model.series].map((name, index) => (
            <th key={index} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sample(model.points, MOST_SPOKEN).map((point, row) => (
          <tr key={row}>
            <th scope="row">{labels.x(point.x)}</th>
            {point.values.map((value, index) => (
              <td key={index}>{value === null ? '' : labels.y(value)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
)

let lastTurn = Promise.resolve()

/** Turns true for one chart after another, each in a task of its own. A dashboard that drew all at once would freeze its card. */
function useTurn(): boolean {
  const [isDue, setDue] = useState(false)
  useEffect(() => {
    lastTurn = lastTurn.then(() => new Promise(resolve => setTimeout(resolve))).then(() => flushSync(() => setDue(true)))
  }, [])
  return isDue
}

function Drawing({ model, options }: { model: Model; options: Ui.ChartProps }): ReactNode {
  const [ref, width] = useWidth()
  const isDue = useTurn()
  const latest = useRef(options)
  useLayoutEffect(() => void (latest.current = options))
  const onSelect = (row: unknown): void => latest.current.onSelect?.(row)
  const labels = createLabels(model, options)
  const isPie = model.kind === 'pie'
  const valueLabel = [options.yLabel, unitAboveAxis(options)].filter(Boolean).join(', ')
  const nameLabel = options.xLabel ?? (model.kind === 'scatter' ? model.xName : undefined)
  const [above, below] = liesOnItsSide(model, width, options.horizontal) ? [nameLabel, valueLabel] : [valueLabel, nameLabel]

  function colourOf(index: number): string {
    const colour = options.colors?.[index] ?? `chart-${(index % 8) + 1}`
    return ALL_COLOUR_NAMES.includes(colour) ? `var(--color-${colour})` : colour
  }

  const legend = <Legend {...{ model, labels, colourOf }} />
  const shown = model.points.length
  return (
    <>
      {!isPie &&
        (model.series.length > 1 || ((options.title ?? options.yLabel) === undefined && model.series[0] !== 'value')) &&
        legend}
      {!isPie && above && <div className="ui-hint">{above}</div>}
      <div
        ref={ref}
        className="ui-chart-plot"
        data-kind={model.kind}
        style={{ minHeight: isDue ? undefined : (options.height ?? DEFAULT_HEIGHT) }}
      >
        {isDue && width > 0 && (
          <Plot {...{ model, labels, colourOf, width }} options={{ ...options, onSelect }} name={nameOf(model, options.title)} />
        )}
        {isPie && legend}
      </div>
      {!isPie && below && <div className="ui-hint ui-chart-x">{below}</div>}
      {model.total && (
        <div className="ui-hint">{say(`Showing ${shown} of ${model.total}`, `显示 ${model.total} 项中的 ${shown} 项`)}</div>
      )}
      {!isPie && <SpokenTable model={model} labels={labels} />}
    </>
  )
}

export const Chart: typeof Ui.Chart = props => {
  const { type, x, y, by, title, height = DEFAULT_HEIGHT, className } = props
  const { rows: given, loading, error } = readData(props.data ?? props.rows, props)
  const rows = useStableRows(given)
  // As text, because `y={['a', 'b']}` is a new array at each render.
  const wanted = JSON.stringify({ type, x, y, by })
  const model = useMemo(() => {
    try {
      return rows.length === 0 ? undefined : createModel(rows, JSON.parse(wanted) as Ui.ChartProps, say('Other', '其他'))
    } catch (thrown) {
      if (!(thrown instanceof ColumnError)) throw thrown
      console.warn(`Chart: ${explain(thrown)}`)
      return thrown
    }
  }, [rows, wanted])

  function content(): ReactNode {
    if (error) return <ErrorNotice error={error} />
    if (model instanceof ColumnError) return <ErrorNotice error={explain(model)} />
    return model?.points.length ? <Drawing model={model} options={props} /> : <EmptyNotice loading={loading} height={height} />
  }

  return (
    <figure
      className={blockClass('ui-chart', className)}
      aria-label={model === undefined || model instanceof ColumnError ? title : nameOf(model, title)}
      aria-busy={loading}
      data-selectable={props.onSelect && ''}
    >
      {title && <figcaption className="ui-title">{title}</figcaption>}
      {content()}
    </figure>
  )
}
