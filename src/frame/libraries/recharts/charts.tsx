// The charts: sized when nothing sizes them, in the host's greys, and with 2.x's mouse events.
import { useMemo, useRef, type ComponentType, type ReactNode } from 'react'
import * as Recharts from 'recharts'
import { FirstAxes, partsOf } from './children.ts'
import { MOUSE_EVENTS, PayloadReader, withPayload, type MouseHandler, type ReadPayload } from './events.tsx'
import { fittingProps, ResponsiveContainer, useIsContained } from './sizing.tsx'

/** Replaces recharts' default greys only. In a layer, so that any class of the card wins. */
const GREYS = `@layer live {
  .recharts-wrapper text:is([fill='#666'], [fill='#808080'], [fill='#ccc']) { fill: var(--color-muted) }
  .recharts-wrapper :is(line, path, circle)[stroke='#666'] { stroke: var(--color-faint) }
  .recharts-wrapper :is(line, path, circle)[stroke='#ccc'] { stroke: var(--color-line-2) }
  .recharts-tooltip-cursor[fill='#ccc'], .recharts-wrapper [class*='background'][fill='#eee'] { fill: var(--color-hover) }
  .recharts-wrapper :focus:not(:focus-visible) { outline: none }
}`

const ROUND: unknown[] = [Recharts.PieChart, Recharts.RadarChart, Recharts.RadialBarChart]

interface ChartProps extends Partial<Record<(typeof MOUSE_EVENTS)[number], MouseHandler>> {
  readonly children?: ReactNode
  readonly width?: number | string
  readonly height?: number | string
  readonly style?: { readonly width?: unknown }
}

function adapt(original: unknown): ComponentType<ChartProps> {
  const Original = original as ComponentType<ChartProps>
  return function Chart(props) {
    const parts = partsOf(props.children)
    const { xAxisId } = parts.find(part => part.type === Recharts.XAxis)?.props ?? {}
    const { yAxisId } = parts.find(part => part.type === Recharts.YAxis)?.props ?? {}
    const axes = useMemo(() => ({ xAxisId, yAxisId }), [xAxisId, yAxisId])
    const reader = useRef<ReadPayload>(null)
    const handlers = MOUSE_EVENTS.flatMap(name => (props[name] ? [[name, withPayload(props[name], reader)]] : []))
    const isContained = useIsContained()
    const isSized = props.style?.width !== undefined || (props.width !== undefined && props.height !== undefined)
    const fitting = isSized && !isContained && fittingProps(props, ROUND.includes(original))
    const chart = (
      <FirstAxes value={axes}>
        <style href="recharts" precedence="library">
          {GREYS}
        </style>
        <Original {...props} {...fitting} {...Object.fromEntries(handlers)}>
          {props.children}
          <PayloadReader ref={reader} />
        </Original>
      </FirstAxes>
    )
    if (isContained || isSized) return chart
    return (
      <ResponsiveContainer width={props.width as number} height={props.height as number}>
        {chart}
      </ResponsiveContainer>
    )
  }
}

export const AreaChart = adapt(Recharts.AreaChart)
export const BarChart = adapt(Recharts.BarChart)
export const ComposedChart = adapt(Recharts.ComposedChart)
export const FunnelChart = adapt(Recharts.FunnelChart)
export const LineChart = adapt(Recharts.LineChart)
export const PieChart = adapt(Recharts.PieChart)
export const RadarChart = adapt(Recharts.RadarChart)
export const RadialBarChart = adapt(Recharts.RadialBarChart)
export const ScatterChart = adapt(Recharts.ScatterChart)
