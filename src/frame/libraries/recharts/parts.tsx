// The parts of a chart whose 2.x behaviour 3.x dropped, and that would otherwise go wrong in silence.
import { cloneElement, createElement, isValidElement, use, type ComponentProps, type ComponentType, type ReactNode } from 'react'
import * as Recharts from 'recharts'
import { FirstAxes } from './children.ts'

const TOOLTIP_STYLE = {
  backgroundColor: 'var(--color-layer-2)',
  border: '1px solid var(--color-line-2)',
  borderRadius: 'var(--radius)',
}

/** 3.x sorts a legend and a tooltip by name. 2.x kept the order of the series. */
const unsorted = (): number => 0

/** The forms in which recharts takes a custom drawing: an element, a component, or props for the default one. */
function draw(custom: unknown, Default: ComponentType<never>, props: object): ReactNode {
  if (isValidElement(custom)) return cloneElement(custom, props)
  if (typeof custom === 'function') return createElement(custom as ComponentType, props)
  return createElement(Default as ComponentType, { ...props, ...(custom as object) })
}

/** Follows the first axes, even if they have ids. */
export function CartesianGrid(props: ComponentProps<typeof Recharts.CartesianGrid>): ReactNode {
  return <Recharts.CartesianGrid {...use(FirstAxes)} {...props} />
}

export function Tooltip({ contentStyle, ...props }: ComponentProps<typeof Recharts.Tooltip>): ReactNode {
  return <Recharts.Tooltip itemSorter={unsorted} {...props} contentStyle={{ ...TOOLTIP_STYLE, ...contentStyle }} />
}

/** Takes its own `payload`. */
export function Legend({ payload, ...props }: ComponentProps<typeof Recharts.Legend> & { payload?: unknown }): ReactNode {
  const content = payload
    ? (given: object) => draw(props.content, Recharts.DefaultLegendContent, { ...given, payload })
    : props.content
  return <Recharts.Legend itemSorter={unsorted} {...props} content={content} />
}

/** Takes `activeIndex`, which picks the sectors that get `activeShape` in place of the pointer. */
export function Pie({ activeIndex, ...props }: Recharts.PieProps & { activeIndex?: number | number[] | null }): ReactNode {
  const { activeShape, inactiveShape, ...rest } = props
  if (activeIndex == null || !activeShape) return <Recharts.Pie {...props} />
  const shape = (sector: Recharts.PieSectorShapeProps): ReactNode =>
    draw([activeIndex].flat().includes(sector.index) ? activeShape : inactiveShape, Recharts.Sector, sector)
  return <Recharts.Pie {...rest} shape={shape as Recharts.PieProps['shape']} />
}
