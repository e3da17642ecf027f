// From a card's rows to the points and series that a chart draws.
import type { ChartProps } from '$dsh/ui'
import { tidy, toNumber } from '../shared/numbers.ts'
import { isBlank, isColumnOf, isNumeric, keysOf, sample, toRow, type Row } from '../shared/rows.ts'

export type Kind = 'bar' | 'line' | 'area' | 'scatter' | 'pie'

export interface Point {
  /** Milliseconds, on a time axis. */
  readonly x: string | number
  /** One for each series. */
  readonly values: (number | null)[]
  /** The card's own row, or the first of those that were summed. */
  readonly row: unknown
}

export interface Model {
  readonly kind: Kind
  readonly xName: string
  readonly axis: 'category' | 'number' | 'time'
  readonly series: readonly string[]
  readonly points: readonly Point[]
  /** How many points there were, if some had to be left out. */
  readonly total?: number
}

/** A column that the card named, and the data does not have or cannot draw. */
export class ColumnError extends Error {
  constructor(
    readonly column: string | undefined,
    readonly columns: readonly string[],
  ) {
    super()
  }
}

/** SVG slows down past these, and no one can tell more apart. */
const MOST_POINTS = { bar: 300, line: 1500, area: 1500, scatter: 1000, pie: Infinity }
/** As many as there are chart colours. */
const MOST_COLOURS = 8
const ISO_DATE = /^\d{4}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d.*)?)?$/

/** A date with no zone is the reader's own day. `Date` would read `2026-03-01` as UTC, which is February in America. */
function toTime(value: unknown): number | undefined {
  if (value instanceof Date) return toNumber(value.getTime())
  if (typeof value !== 'string' || !ISO_DATE.test(value)) return undefined
  return toNumber(Date.parse(value.length <= 10 ? `${value}T00:00` : value.replace(' ', 'T')))
}

/** Keeps the lowest and the highest point of each series in each stretch, so that a spike is never lost. */
function keepExtremes(points: readonly Point[], most: number): Point[] {
  const seriesCount = points[0]!.values.length
  const size = Math.ceil((points.length * 2 * seriesCount) / most)
  const kept = new Set([0, points.length - 1])
  for (let start = 0; start < points.length; start += size) {
    for (let series = 0; series < seriesCount; series++) {
      const at = (index: number, missing: number): number => points[index]!.values[series] ?? missing
      let [low, high] = [start, start]
      for (let index = start; index < Math.min(start + size, points.length); index++) {
        if (at(index, Infinity) < at(low, Infinity)) low = index
        if (at(index, -Infinity) > at(high, -Infinity)) high = index
      }
      kept.add(low).add(high)
    }
  }
  return points.filter((_, index) => kept.has(index))
}

/** Sums the points that have the same x. */
function merge(points: readonly Point[]): Point[] {
  const merged = new Map<Point['x'], Point>()
  for (const point of points) {
    const known = merged.get(point.x)
    if (!known) merged.set(point.x, point)
    else
      for (const [index, value] of point.values.entries())
        if (value !== null) known.values[index] = tidy((known.values[index] ?? 0) + value)
  }
  return [...merged.values()]
}

/** A pie has no negative slice, and no more slices than colours: the smallest become one. */
function toSlices(points: readonly Point[], other: string): Point[] {
  const size = (point: Point): number => point.values[0] ?? 0
  const slices = points.filter(point => size(point) > 0)
  if (slices.length <= MOST_COLOURS) return slices
  const ranked = slices.toSorted((a, b) => size(b) - size(a))
  const rest = ranked.splice(MOST_COLOURS - 1)
  return [...ranked, { x: other, values: [tidy(rest.reduce((sum, point) => sum + size(point), 0))], row: undefined }]
}

function chooseColumns(
  rows: readonly Row[],
  kind: Kind,
  props: ChartProps,
): { x?: string; by?: string; y: [key: string, label: string][] } {
  const keys = keysOf(rows)
  function find(name: string): string {
    const key = keys.includes(name) ? name : keys.find(other => other.toLowerCase() === String(name).toLowerCase())
    if (key === undefined) throw new ColumnError(name, keys)
    return key
  }
  const by = props.by === undefined ? undefined : find(props.by)
  const asked = typeof props.y === 'string' ? [props.y] : props.y
  const named = Array.isArray(asked) ? asked.map(name => [name, name]) : asked && Object.entries(asked)
  const given = named?.map(([name, label]): [string, string] => [find(name), label])
  const free = keys.filter(key => key !== by && !given?.some(([taken]) => taken === key))
  // A lone column of numbers is drawn against the row's number.
  const guessed =
    free.find(key => isNumeric(rows, key) === (kind === 'scatter')) ?? (given || free.length > 1 ? free[0] : undefined)
  const x = props.x === undefined ? guessed : find(props.x)
  const y = given ?? free.filter(key => key !== x && isNumeric(rows, key)).map((key): [string, string] => [key, key])
  if (!given && y.length === 0) throw new ColumnError(undefined, keys)
  return { x, by, y: kind === 'pie' || by !== undefined ? y.slice(0, 1) : y }
}

/** `other` names what is summed up because there are too many slices or series. Throws a `ColumnError`. */
export function createModel(items: readonly unknown[], props: ChartProps, other: string): Model {
  const kind = props.type === 'donut' ? 'pie' : props.type && props.type in MOST_POINTS ? props.type : 'bar'
  const rows = items.map(toRow)
  const { x, by, y } = chooseColumns(rows, kind, kind === 'pie' ? { ...props, by: undefined } : props)
  const isContinuous = kind !== 'bar' && kind !== 'pie'
  const isTime = x !== undefined && isColumnOf(rows, x, value => toTime(value) !== undefined)
  const axis = !isContinuous ? 'category' : isTime ? 'time' : x === undefined || isNumeric(rows, x) ? 'number' : 'category'

  const groups = by === undefined ? [] : [...new Set(rows.map(row => String(row[by])))]
  const mostSeries = 2 * MOST_COLOURS
  const shownGroups = groups.length > mostSeries ? [...groups.slice(0, mostSeries - 1), other] : groups
  const series = by === undefined ? y.map(([, label]) => label) : shownGroups
  const groupIndex = new Map(groups.map((group, index) => [group, Math.min(index, mostSeries - 1)]))

  function xOf(row: Row, index: number): Point['x'] | undefined {
    const value = x === undefined ? index + 1 : row[x]
    if (axis !== 'category') return axis === 'time' ? toTime(value) : toNumber(value)
    return isBlank(value) ? '—' : value instanceof Date ? value.toLocaleDateString() : String(value)
  }
  function valuesOf(row: Row): Point['values'] {
    const values = y.map(([key]) => toNumber(row[key]) ?? null)
    return by === undefined
      ? values
      : series.map((_, index) => (index === groupIndex.get(String(row[by])) ? (values[0] ?? null) : null))
  }

  let points: readonly Point[] = rows.flatMap((row, index) => {
    const at = xOf(row, index)
    return at === undefined ? [] : [{ x: at, values: valuesOf(row), row: items[index] }]
  })
  if (!isContinuous || (by !== undefined && kind !== 'scatter')) points = merge(points)
  if (axis !== 'category') points = points.toSorted((a, b) => Number(a.x) - Number(b.x))
  if (kind === 'pie') points = toSlices(points, other)

  const model = { kind, axis, series, points, xName: x ?? '' } as const
  const most = MOST_POINTS[kind]
  if (points.length <= most) return model
  if (kind === 'line' || kind === 'area') return { ...model, points: keepExtremes(points, most) }
  return { ...model, total: points.length, points: kind === 'bar' ? points.slice(0, most) : sample(points, most) }
}
