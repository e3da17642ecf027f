// Draws a chart's model with recharts.
import type { ChartProps } from '$dsh/ui'
import { memo, type ReactElement, type ReactNode } from 'react'
import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  Pie,
  PieChart,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts'
import { sample } from '../shared/rows.ts'
import { widthOf } from '../shared/text.ts'
import { roundTicks, shorten, type Labels } from './labels.ts'
import type { Model, Point } from './model.ts'

export interface PlotProps {
  readonly model: Model
  readonly labels: Labels
  readonly colourOf: (index: number) => string
  readonly width: number
  readonly name: string
  readonly options: ChartProps
}

export const DEFAULT_HEIGHT = 220
const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--color-muted)', fontSize: 12 } }
const MARGIN = { top: 10, right: 12, bottom: 0, left: 0 }
/** A chart is drawn again for each move of a slider and each chunk of the stream, and an animation would lag behind both. */
const STILL = { isAnimationActive: false }
const BAR_ROW = 28

export const Swatch = ({ colour }: { colour: string }): ReactNode => (
  <i className="ui-chart-swatch" style={{ backgroundColor: colour }} />
)

function Tip({ model, labels, colourOf, point }: PlotProps & { point?: Point }): ReactNode {
  if (point === undefined) return null
  const slice = model.points.findIndex(other => other.x === point.x)
  return (
    <div className="ui-chart-tip" role="status">
      <div className="ui-title">{model.axis === 'number' ? `${model.xName} ${labels.x(point.x)}` : labels.x(point.x)}</div>
      {point.values.map(
        (value, index) =>
          value !== null && (
            <div key={index} className="ui-chart-entry">
              <Swatch colour={colourOf(model.kind === 'pie' ? slice : index)} />
              <span>{model.series[index]}</span>
              <b>{labels.y(value)}</b>
            </div>
          ),
      )}
    </div>
  )
}

const tooltip = (props: PlotProps): ReactNode => (
  <Tooltip
    {...STILL}
    cursor={props.model.kind === 'bar' ? { fill: 'var(--color-hover)' } : { stroke: 'var(--color-line-2)' }}
    content={({ payload }) => <Tip {...props} point={payload[0]?.payload as Point | undefined} />}
  />
)

function PiePlot(props: PlotProps): ReactNode {
  const { model, colourOf, width, name, options } = props
  const size = Math.min(width, options.height ?? 180)
  const slices = model.points.map((point, index) => ({ ...point, size: point.values[0], fill: colourOf(index) }))
  return (
    <PieChart width={size} height={size} aria-label={name}>
      <Pie
        {...STILL}
        data={slices}
        dataKey="size"
        nameKey="x"
        innerRadius={options.type === 'donut' ? '60%' : 0}
        outerRadius="100%"
        startAngle={90}
        endAngle={-270}
        stroke="var(--color-page)"
        rootTabIndex={-1}
        onClick={(_, index) => slices[index]?.row !== undefined && options.onSelect?.(slices[index].row)}
      />
      {tooltip(props)}
    </PieChart>
  )
}

/** The axis of names, numbers or times. Ticks that would overlap are left out. */
function xAxisProps({ model, labels, width }: PlotProps): object {
  if (model.axis === 'category') {
    return {
      type: 'category',
      allowDuplicatedCategory: model.kind !== 'scatter',
      tickFormatter: (x: string) => shorten(x, width / 3),
    }
  }
  const xs = model.points.map(point => Number(point.x))
  const scale = { type: 'number', domain: ['dataMin', 'dataMax'], tickFormatter: labels.xTick, minTickGap: 16 }
  if (model.axis === 'number') {
    const ticks = roundTicks(xs, width < 400 ? 5 : 8)
    if (model.kind === 'scatter') return { ...scale, ticks, domain: [ticks[0], ticks.at(-1)] }
    return { ...scale, ticks: ticks.filter(tick => tick >= xs[0]! && tick <= xs.at(-1)!) }
  }
  return {
    ...scale,
    ticks: [
      ...new Map(
        sample(xs, Math.max(3, Math.floor(width / 90)))
          .map(x => [labels.xTick(x), x] as const)
          .reverse(),
      ).values(),
    ].reverse(),
  }
}

function yAxisProps({ model, labels, options }: PlotProps): object {
  const isStacked = options.stacked === true && (model.kind === 'bar' || model.kind === 'area')
  const sum = (values: number[], sign: number): number =>
    values.reduce((total, value) => total + (value * sign > 0 ? value : 0), 0)
  const rows = model.points.map(point => point.values.filter(value => value !== null))
  const values = isStacked ? rows.flatMap(row => [sum(row, 1), sum(row, -1)]) : rows.flat()
  const ticks = roundTicks(model.kind === 'bar' || model.kind === 'area' ? [0, ...values] : values)
  return { type: 'number', tickFormatter: labels.yTick, ticks, domain: [ticks[0], ticks.at(-1)] }
}

const grid = (isHorizontal: boolean): ReactNode => (
  <CartesianGrid horizontal={!isHorizontal} vertical={isHorizontal} stroke="var(--color-line-2)" />
)

const dot = ({ cx, cy, fill }: { cx?: number; cy?: number; fill?: string }): ReactElement => (
  <circle {...{ cx, cy, fill }} r={3.5} fillOpacity={0.8} />
)

function ScatterPlot(props: PlotProps): ReactNode {
  const { model, colourOf, width, name, options } = props
  return (
    <ScatterChart width={width} height={options.height ?? DEFAULT_HEIGHT} margin={MARGIN} aria-label={name}>
      {grid(false)}
      <XAxis dataKey="x" height={24} {...AXIS} {...xAxisProps(props)} />
      <YAxis dataKey="y" width="auto" {...AXIS} {...yAxisProps(props)} />
      {tooltip(props)}
      {model.series.map((series, index) => {
        const dots = model.points.flatMap(point => (point.values[index] === null ? [] : [{ ...point, y: point.values[index] }]))
        const onClick = (_: unknown, at: number): void => options.onSelect?.(dots[at]?.row)
        return <Scatter key={index} {...STILL} name={series} data={dots} fill={colourOf(index)} shape={dot} onClick={onClick} />
      })}
    </ScatterChart>
  )
}

/** Names that would not fit under their bars go beside them. Numbers and dates have an order, so some can be left out instead. */
export function liesOnItsSide({ kind, points }: Model, width: number, asked?: boolean): boolean {
  if (kind !== 'bar' || asked !== undefined) return kind === 'bar' && asked === true
  const names = points.map(point => String(point.x))
  const room = (width - 56) / names.length - 6
  return names.length <= 24 && !names.every(name => /^\d/.test(name)) && names.some(name => widthOf(name) > room)
}

function SeriesPlot(props: PlotProps): ReactNode {
  const { model, colourOf, width, name, options } = props
  const { kind, points, series } = model
  const isSideways = liesOnItsSide(model, width, options.horizontal)
  const stackId = options.stacked ? 'all' : undefined
  const rowHeight = Math.max(BAR_ROW, options.stacked ? 0 : 12 * series.length + 8)
  const height = options.height ?? (isSideways ? points.length * rowHeight + 32 : DEFAULT_HEIGHT)
  const nameRoom = Math.min(width * 0.4, Math.max(...points.map(point => widthOf(String(point.x)))))
  // No-break spaces keep recharts from wrapping a name over its neighbours.
  const sideName = (x: string): string => shorten(x, nameRoom).replaceAll(' ', '\u00a0')

  function draw(label: string, index: number): ReactNode {
    const colour = colourOf(index)
    const common = { ...STILL, name: label, dataKey: `values[${index}]` }
    if (kind === 'bar')
      return <Bar key={index} {...common} stackId={stackId} fill={colour} maxBarSize={48} radius={stackId ? 0 : 3} />
    const line = { ...common, stroke: colour, strokeWidth: 2, connectNulls: options.by !== undefined }
    const dot = points.length <= (kind === 'line' ? 16 : 1) && { r: 2.5, fill: colour, strokeWidth: 0 }
    if (kind === 'line') return <Line key={index} {...line} dot={dot} />
    return <Area key={index} {...line} dot={dot} stackId={stackId} fill={colour} fillOpacity={0.2} />
  }

  return (
    <ComposedChart
      {...{ width, height }}
      data={points as Point[]}
      layout={isSideways ? 'vertical' : 'horizontal'}
      stackOffset={kind === 'bar' ? 'sign' : 'none'}
      margin={MARGIN}
      aria-label={name}
      onClick={({ activeIndex }) => activeIndex != null && options.onSelect?.(points[Number(activeIndex)]?.row)}
    >
      {grid(isSideways)}
      <XAxis
        height={24}
        {...AXIS}
        {...(isSideways ? yAxisProps(props) : { dataKey: 'x', interval: 'preserveStartEnd', ...xAxisProps(props) })}
      />
      <YAxis
        width="auto"
        {...AXIS}
        {...(isSideways ? { type: 'category', dataKey: 'x', tickFormatter: sideName } : yAxisProps(props))}
      />
      {tooltip(props)}
      {series.map(draw)}
    </ComposedChart>
  )
}

/** All that the drawing depends on besides its model. A card's `format` is a new function at each render, so its output counts. */
function looksOf({ model, labels, width, name, options }: PlotProps): string {
  const { data: _data, rows: _rows, error: _error, ...rest } = options
  return JSON.stringify([width, name, rest, sample(model.points, 3).map(point => labels.y(point.values[0] ?? 1))])
}

/** Recharts is slow to draw, so a plot is left alone while the rest of the card changes. An old `onSelect` must stay good. */
export const Plot = memo(
  function Plot(props: PlotProps): ReactNode {
    if (props.model.kind === 'pie') return <PiePlot {...props} />
    return props.model.kind === 'scatter' ? <ScatterPlot {...props} /> : <SeriesPlot {...props} />
  },
  (before, after) => before.model === after.model && looksOf(before) === looksOf(after),
)
