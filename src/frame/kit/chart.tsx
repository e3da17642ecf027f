// A frame for a recharts chart, with a tooltip and a legend that take names and colours from one `config`.
import {
  createContext,
  use,
  type ComponentProps,
  type ComponentType,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
} from 'react'
import { ResponsiveContainer } from 'recharts'
import { css, FLOATING } from './shared/css.ts'
import { part } from './shared/part.tsx'

// The shape comes from ::before. An `aspect-ratio` on the box itself would turn its `min-height` into a least width, too wide for a phone.
// ::after asks a parent that fits its content for 20rem, and lets it give less.
css(`
.kit-chart {
  display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); width: 100%; min-width: 0; min-height: 0; max-width: 100%; font-size: 0.75rem;
  &::before { content: ''; grid-area: 1 / 1; width: 100%; max-height: 100%; aspect-ratio: 16 / 9 }
  &::after { content: ''; grid-area: 1 / 1; display: grid; grid-template-columns: minmax(0, 20rem); height: 0 }
  & > :where(.recharts-responsive-container) { grid-area: 1 / 1; contain: size }
}
.kit-chart-tooltip { ${FLOATING} display: grid; gap: 2px; min-width: 8rem; padding: 6px 10px; border-radius: var(--dsw-radius-sm); font-size: 0.75rem; line-height: 1.125rem }
.kit-chart-label { font-weight: 500 }
.kit-chart-row { display: flex; align-items: center; gap: 6px; color: var(--color-muted); & > :where(svg) { width: 12px; height: 12px } }
.kit-chart-value { margin-inline-start: auto; padding-inline-start: 12px; color: var(--color-label); font-weight: 500; font-variant-numeric: tabular-nums }
.kit-chart-swatch {
  flex: none; width: 8px; height: 8px; border-radius: 2px; background: currentColor;
  &:where([data-shape='line']) { width: 3px; height: 14px }
  &:where([data-shape='dashed']) { width: 0; height: 14px; border-left: 2px dashed; background: none }
}
.kit-chart-legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 4px 16px; padding-block: 8px }
`)

interface Series {
  label?: ReactNode
  icon?: ComponentType
  color?: string
  theme?: { light: string; dark: string }
}

export type ChartConfig = Record<string, Series>

/** One series at one point, as recharts hands it to a tooltip or a legend. */
interface Entry {
  dataKey?: unknown
  name?: unknown
  value?: unknown
  color?: string
  type?: string
  payload?: Record<string, unknown>
}

const Config = createContext<ChartConfig>({})
const Root = part('div', 'chart')
const TooltipBox = part('div', 'chart-tooltip')
const LabelLine = part('div', 'chart-label')
const LegendBox = part('div', 'chart-legend')

export { Legend as ChartLegend, Tooltip as ChartTooltip } from 'recharts'

function colourVariables(config: ChartConfig): CSSProperties {
  const variables = Object.entries(config).map(([key, { color, theme }]) => [
    `--color-${key}`,
    theme ? `light-dark(${theme.light}, ${theme.dark})` : color,
  ])
  // A series named `success` may well be given `var(--color-success)`, and a variable that names itself has no value.
  return Object.fromEntries(variables.filter(([name, value]) => value !== undefined && value !== `var(${name})`))
}

type ContainerProps = ComponentProps<'div'> & { config?: ChartConfig; children: ReactElement }

export function ChartContainer({ config = {}, style, children, ...props }: ContainerProps): ReactNode {
  return (
    <Config value={config}>
      <Root style={{ ...colourVariables(config), ...style }} {...props}>
        <ResponsiveContainer>{children}</ResponsiveContainer>
      </Root>
    </Config>
  )
}

/** `key` names a series, or a field of the datum whose value does. */
function seriesOf(config: ChartConfig, entry: Entry, key: unknown): Series | undefined {
  const inDatum = entry.payload?.[String(key)]
  return (typeof inDatum === 'string' ? config[inDatum] : undefined) ?? config[String(key)]
}

function Swatch({ series, colour, shape }: { series?: Series; colour?: string; shape?: string }): ReactNode {
  return series?.icon ? <series.icon /> : <span className="kit-chart-swatch" data-shape={shape} style={{ color: colour }} />
}

interface TooltipProps {
  active?: boolean
  payload?: Entry[]
  label?: ReactNode
  className?: string
  labelClassName?: string
  color?: string
  indicator?: 'dot' | 'line' | 'dashed'
  hideLabel?: boolean
  hideIndicator?: boolean
  nameKey?: string
  labelKey?: string
  labelFormatter?: (label: ReactNode, entries: Entry[]) => ReactNode
  formatter?: (value: unknown, name: unknown, entry: Entry, index: number, datum: unknown) => ReactNode
}

export function ChartTooltipContent({
  active,
  payload = [],
  label,
  labelKey,
  labelFormatter,
  ...props
}: TooltipProps): ReactNode {
  const config = use(Config)
  const [first] = payload
  if (!active || first === undefined) return null
  const title = (labelKey === undefined ? config[String(label)] : seriesOf(config, first, labelKey))?.label ?? label

  function row(entry: Entry, index: number): ReactNode {
    const formatted = props.formatter?.(entry.value, entry.name, entry, index, entry.payload)
    // A formatter gives the whole row, or recharts' pair of a value and a name.
    if (formatted != null && !Array.isArray(formatted)) return formatted
    const series = seriesOf(config, entry, props.nameKey ?? entry.name) ?? config[String(entry.dataKey)]
    const [value = entry.value?.toLocaleString(), name = series?.label ?? String(entry.name ?? '')] = (formatted ??
      []) as ReactNode[]
    const colour = props.color ?? (entry.payload?.fill as string | undefined) ?? entry.color
    return (
      <>
        {!props.hideIndicator && <Swatch series={series} colour={colour} shape={props.indicator} />}
        {name}
        <span className="kit-chart-value">{value}</span>
      </>
    )
  }

  return (
    <TooltipBox className={props.className}>
      {!props.hideLabel && title != null && (
        <LabelLine className={props.labelClassName}>{labelFormatter ? labelFormatter(title, payload) : title}</LabelLine>
      )}
      {payload.map(
        (entry, index) =>
          entry.type !== 'none' && (
            <div key={index} className="kit-chart-row">
              {row(entry, index)}
            </div>
          ),
      )}
    </TooltipBox>
  )
}

interface LegendProps {
  payload?: Entry[]
  className?: string
  hideIcon?: boolean
  nameKey?: string
}

export function ChartLegendContent({ payload = [], className, hideIcon, nameKey }: LegendProps): ReactNode {
  const config = use(Config)
  return (
    <LegendBox className={className}>
      {payload
        .filter(entry => entry.type !== 'none')
        .map((entry, index) => {
          const series = seriesOf(config, entry, nameKey ?? entry.dataKey ?? entry.value)
          return (
            <div key={index} className="kit-chart-row">
              <Swatch series={hideIcon ? undefined : series} colour={entry.color} />
              {series?.label ?? String(entry.value ?? '')}
            </div>
          )
        })}
    </LegendBox>
  )
}
