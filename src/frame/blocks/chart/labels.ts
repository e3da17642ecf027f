// How a chart writes its values, in ticks and in full.
import type { ChartProps } from '$dsh/ui'
import { createFormatter, isPrefix, readerLocale, tidy } from '../shared/numbers.ts'
import { isNameLike } from '../shared/rows.ts'
import { widthOf } from '../shared/text.ts'
import type { Model, Point } from './model.ts'

export interface Labels {
  readonly x: (x: Point['x']) => string
  readonly xTick: (x: Point['x']) => string
  readonly y: (value: number) => string
  readonly yTick: (value: number) => string
}

const DAY = 86_400_000
const COMPACT = { notation: 'compact', maximumSignificantDigits: 3 } as const
const EXACT = { maximumSignificantDigits: 6 } as const

/** `1.2M` is short, but from 1,000,000 to 1,000,500 every tick would read the same. */
function tickOptions(values: readonly number[]): Intl.NumberFormatOptions {
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const largest = Math.max(high, -low)
  return largest >= 10_000 && (high === low || high - low > largest / 20)
    ? COMPACT
    : largest >= 1e6
      ? { maximumFractionDigits: 0 }
      : EXACT
}

function timeLabels({ points }: Model, locale: string): Pick<Labels, 'x' | 'xTick'> {
  const dates = points.map(point => new Date(point.x))
  const span = Number(points.at(-1)?.x) - Number(points[0]?.x)
  const hasTime = dates.some(date => date.getHours() + date.getMinutes() > 0)
  const isMonthly = !hasTime && dates.every(date => date.getDate() === 1)
  const month = { year: 'numeric', month: 'short' } as const
  const full = isMonthly ? month : ({ dateStyle: 'medium', timeStyle: hasTime ? 'short' : undefined } as const)
  const tick =
    hasTime && span < 2 * DAY
      ? ({ timeStyle: 'short' } as const)
      : isMonthly || span > 365 * DAY
        ? month
        : ({ month: 'short', day: 'numeric' } as const)
  const writer = (options: Intl.DateTimeFormatOptions): Labels['x'] => {
    const format = new Intl.DateTimeFormat(locale, options)
    return x => format.format(Number(x))
  }
  return { x: writer(full), xTick: writer(tick) }
}

function xLabels(model: Model, locale: string): Pick<Labels, 'x' | 'xTick'> {
  if (model.axis === 'time') return timeLabels(model, locale)
  if (model.axis === 'category' || isNameLike(model.xName)) return { x: String, xTick: String }
  const full = createFormatter({ locale }, { useGrouping: 'min2' })
  const tick = createFormatter({ locale }, { useGrouping: 'min2', ...tickOptions(model.points.map(point => Number(point.x))) })
  return { x: x => full(Number(x)), xTick: x => tick(Number(x)) }
}

export function createLabels(model: Model, props: ChartProps): Labels {
  const { format, unit, locale = readerLocale() } = props
  const values = model.points.flatMap(point => point.values.filter(value => value !== null))
  // A word as a unit would take a third of a phone's width at every tick, so it goes above the axis.
  const sign = unitAboveAxis(props) === undefined ? unit : undefined
  const ticks = tickOptions(model.kind === 'bar' || model.kind === 'area' ? [0, ...values] : values)
  return { ...xLabels(model, locale), y: createFormatter(props), yTick: createFormatter({ format, locale, unit: sign }, ticks) }
}

/** The unit that the ticks leave out. */
export const unitAboveAxis = ({ unit }: ChartProps): string | undefined =>
  unit === undefined || isPrefix(unit) || /^[%°]/.test(unit) ? undefined : unit

/** Round numbers that cover the values in about `most` steps. Recharts' own are either odd (85, 170) or leave half the plot empty. */
export function roundTicks(values: readonly number[], most = 5): number[] {
  const [least, greatest] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0]
  const [low, high] =
    least < greatest ? [least, greatest] : [Math.min(least, 0), Math.max(greatest, least < 0 ? 0 : greatest || 1)]
  const rough = Math.max((high - low) / most, values.every(Number.isInteger) ? 1 : 0)
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find(factor => factor * power >= rough) ?? 10)
  const first = Math.floor(low / step)
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => tidy((first + index) * step))
}

export function shorten(text: string, room: number): string {
  if (widthOf(text) <= room) return text
  const letters = [...text].slice(0, 100)
  while (letters.length > 1 && widthOf(letters.join('')) > room - 8) letters.pop()
  return `${letters.join('')}…`
}
