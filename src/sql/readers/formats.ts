// The ways in which people write numbers, dates and booleans in a table's cells. Each pattern is valid in JavaScript and in
// DuckDB, so a guess from the first rows is checked against every row by the same rule.
import { quoteText } from '../tokens.ts'
import type { ReadOptions } from '../types.ts'

/** The choices that a file makes once, and that one value may not settle: `1,234`, `01/02/2024`. */
export type Convention = Pick<ReadOptions, 'decimal' | 'dateOrder'>

export interface Format extends Convention {
  readonly type: string
  readonly pattern: string
  /** SQL for the value of a cell that fits the pattern. It gives NULL for one that is still invalid, such as 30 February. */
  readonly convert: (cell: string) => string
}

/** In a column of numbers or dates, these mean that there is no value. In a column of text they are text. */
export const MISSING = '(?:N/?A|n/a|NULL|null|None|NaN|nan|\\\\N|-{1,2}|[–—]|#N/A|#DIV/0!|#VALUE!|#REF!|#NUM!)'

const cast = (type: string, pattern: string): Format => ({ type, pattern, convert: cell => `try_cast(${cell} AS ${type})` })

// No leading zero and at most 15 digits, so that ids stay text. A long number after a plus is a phone number.
const WHOLE = '(?:0|[1-9]\\d{0,14})'
const SIGNED = `(?:-?${WHOLE}|\\+(?:0|[1-9]\\d{0,5}))`
const EXPONENT = '(?:[eE][+-]?\\d{1,2})?'
const SPACE = '[ \u00a0\u202f]'
const CURRENCY = /(?:US|HK|R)?[$€£¥￥₹₩₽]|元/

/** As a spreadsheet shows it: `1,234.50`, `($1,234)`, `1.234,50 €`, `12%`. One column has one currency, or it stays text. */
function displayed(decimal: '.' | ',', currency: string | undefined): Format {
  const mark = decimal === '.' ? ',' : '\\.'
  const grouped = `[1-9]\\d{0,2}(?:(?:${mark}|${SPACE}|['’])\\d{3}){1,4}|[1-9]\\d?(?:${mark}\\d\\d){1,4}${mark}\\d{3}`
  const digits = `(?:(?:${grouped}|${WHOLE})(?:[${decimal}]\\d+)?|[${decimal}]\\d+)${EXPONENT}`
  const unit = currency?.replace('$', '\\$')
  const amount = unit ? `(?:${unit}${SPACE}*[-−]?)?${digits}(?:${SPACE}?${unit})?` : `${digits}(?:${SPACE}?%)?`
  const bracketed = `${unit ? `(?:${unit}${SPACE}*)?` : ''}\\(${amount}\\)`
  return {
    type: 'DOUBLE',
    decimal,
    pattern: `[-−]?${amount}|${bracketed}|${digits}-|\\+(?:\\d{1,6}|\\d+[${decimal}]\\d+)%?`,
    convert(cell) {
      const bare = `replace(regexp_replace(${cell}, '^[^0-9${decimal}]+|[^0-9${decimal}eE+-]|-$', '', 'g'), ',', '.')`
      const sign = `CASE WHEN regexp_matches(${cell}, '^[^0-9]*[-−(]|-$') THEN '-' ELSE '' END`
      return `try_cast(${sign} || ${bare} || CASE WHEN ends_with(${cell}, '%') THEN 'e-2' ELSE '' END AS DOUBLE)`
    },
  }
}

const DAY = '(?:0?[1-9]|[12]\\d|3[01])'
const MONTH = '(?:0?[1-9]|1[0-2])'
const YEAR = '(?:\\d{4}|\\d\\d)'
const MONTHS = 'Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec'
const MONTH_NAME = `(?:${MONTHS}|${MONTHS.toUpperCase()})[a-z]*`
const ISO_DAY = '\\d{4}-\\d\\d-\\d\\d'
const ISO_TIME = '[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?'
const YEAR_FIRST = `\\d{4}[-/.]${MONTH}[-/.]${DAY}|\\d{4}年${MONTH}月${DAY}日`
const NAMED = `${DAY}[- ]${MONTH_NAME}[- ]${YEAR}|${MONTH_NAME} ${DAY},? \\d{4}`
const TIME = `,? \\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{3})?)?(?:${SPACE}?[AaPp][Mm])?`

const ORDERS = {
  // Dots always put the day first. `1.2.10` is a version.
  dmy: { pattern: `${DAY}[-/]${MONTH}[-/]${YEAR}|${DAY}\\.${MONTH}\\.\\d{4}|\\d\\d\\.\\d\\d\\.\\d\\d`, layout: '%d %m' },
  mdy: { pattern: `${MONTH}[-/]${DAY}[-/]${YEAR}`, layout: '%m %d' },
}

function written(type: 'DATE' | 'TIMESTAMP', dateOrder?: 'dmy' | 'mdy'): Format {
  const order = dateOrder && ORDERS[dateOrder]
  // A short year is tried first, since %Y would read 24 as the year 24.
  const days = [...(order ? [order.layout] : []), '%d %b', '%d %B', '%b %d', '%B %d'].flatMap(start => [
    `${start} %y`,
    `${start} %Y`,
  ])
  const times = type === 'DATE' ? [''] : [' %H:%M', ' %H:%M:%S', ' %H:%M:%S %g', ' %I:%M %p', ' %I:%M:%S %p', '']
  const layouts = [...days, '%Y %m %d'].flatMap(day => times.map(time => quoteText(day + time)))
  return {
    type,
    dateOrder,
    pattern: `(?:${[YEAR_FIRST, NAMED, order?.pattern].filter(Boolean).join('|')})${type === 'DATE' ? '' : `(?:${TIME})?`}`,
    convert(cell) {
      const spaced = `regexp_replace(regexp_replace(${cell}, '([AaPp][Mm])$', ' \\1'), '[-/.,年月日\u00a0\u202f ]+', ' ', 'g')`
      return `try_strptime(trim(${spaced}), [${layouts.join(', ')}])::${type}`
    },
  }
}

/** These are also recognised in the strings of JSON, SQLite and a card's own rows. */
export const ISO_FORMATS: readonly Format[] = [
  cast('DATE', ISO_DAY),
  cast('TIMESTAMP', `${ISO_DAY}(?:${ISO_TIME})?`),
  {
    type: 'TIMESTAMP_MS',
    pattern: `${ISO_DAY}${ISO_TIME}(?:Z|[+-]\\d\\d(?::?\\d\\d)?)`,
    convert: cell => `try_cast(try_cast(${cell} AS TIMESTAMPTZ) AS TIMESTAMP)::TIMESTAMP_MS`,
  },
]

const BEFORE_DISPLAYED: readonly Format[] = [
  cast('BIGINT', SIGNED),
  {
    ...cast('DOUBLE', `(?:${SIGNED}|[+-]?(?:${WHOLE}\\.\\d*|\\.\\d+))${EXPONENT}|[+-]?\\d\\.\\d+[eE][+-]?[12]\\d\\d|-?inf`),
    decimal: '.',
  },
  {
    type: 'DOUBLE',
    pattern: '[-－]?(?:[0０]|[1-9１-９][0-9０-９]{0,14})(?:[.．][0-9０-９]+)?',
    convert: cell => `try_cast(translate(${cell}, '０１２３４５６７８９．－', '0123456789.-') AS DOUBLE)`,
  },
  cast('BOOLEAN', 'true|false|True|False|TRUE|FALSE'),
  ...ISO_FORMATS,
  ...(['DATE', 'TIMESTAMP'] as const).flatMap(type => [written(type), written(type, 'dmy'), written(type, 'mdy')]),
]

const compiled = new Map<string, RegExp>()

export function fits(pattern: string, value: string): boolean {
  if (!compiled.has(pattern)) compiled.set(pattern, new RegExp(`^(?:${pattern})$`))
  return compiled.get(pattern)!.test(value)
}

/** The formats that all of the values fit, the plainest first. */
export function formatsOf(values: readonly string[]): Format[] {
  const currency = CURRENCY.exec(values.find(value => CURRENCY.test(value)) ?? '')?.[0]
  const all = [...BEFORE_DISPLAYED, displayed('.', currency), displayed(',', currency)]
  return all.filter(({ pattern }) => values.every(value => fits(pattern, value)))
}

/** A number, a date or a boolean, as opposed to a word. */
export const isTyped = (value: string): boolean => formatsOf([value]).length > 0
