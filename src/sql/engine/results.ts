// Arrow's values as a card wants them: plain objects, numbers as numbers, and dates as ISO text.
import { type Data, DataType, type Field, makeVector, TimeUnit, util, type Vector } from 'apache-arrow'
import { uniqueNames } from '../readers/names.ts'
import type { Result } from '../types.ts'
import type { Rows } from './database.ts'

/** Null for DuckDB's `infinity`, which no Date can hold. */
const iso = (ms: number): string | null => new Date(ms).toJSON()
const withoutZeroMs = (text: string): string => text.replace('.000', '')
/** An integer that a number cannot hold exactly stays whole, as text. */
const integer = (value: bigint): number | string => (Number.isSafeInteger(Number(value)) ? Number(value) : String(value))
const TICKS_A_MS = { [TimeUnit.MILLISECOND]: 1n, [TimeUnit.MICROSECOND]: 1000n, [TimeUnit.NANOSECOND]: 1_000_000n }

function duration(months: number, days: number, nanoseconds: bigint): string {
  const seconds = Number(nanoseconds / 1000n) / 1e6
  const part = (count: number, unit: string): string => (count === 0 ? '' : count + unit)
  const time =
    part(Math.trunc(seconds / 3600), 'H') + part(Math.trunc(seconds / 60) % 60, 'M') + part(+(seconds % 60).toFixed(6), 'S')
  return `P${part(months, 'M')}${part(days, 'D')}${time && `T${time}`}`.replace(/^P$/, 'PT0S')
}

/** Reads the value at an index that is not null. */
function readerOf(data: Data): (at: number) => unknown {
  const { type, values, valueOffsets: offsets, children } = data
  const vector: Vector = makeVector(data)
  if (DataType.isInt(type) && type.bitWidth === 64) return at => integer(values[at])
  if (DataType.isDate(type)) return at => iso(Number(vector.get(at)))?.split('T')[0] ?? null
  if (DataType.isTime(type)) return at => withoutZeroMs(iso(Number(values[at]) / 1000)!.slice(11, -1))
  if (DataType.isTimestamp(type)) {
    // Our readers keep instants, which came with a zone, as TIMESTAMP_MS in UTC: TIMESTAMPTZ needs an extension to be of any use.
    const zone = type.timezone || type.unit === TimeUnit.MILLISECOND ? 'Z' : ''
    const ms = (ticks: bigint): number => Number(type.unit === TimeUnit.SECOND ? ticks * 1000n : ticks / TICKS_A_MS[type.unit])
    return at => iso(ms(values[at]))?.replace(/(\.000)?Z$/, zone) ?? null
  }
  if (DataType.isDecimal(type)) {
    const digits = (at: number): string => util.bigNumToString(util.BN.decimal(values.subarray(4 * at, 4 * at + 4)))
    return at => (type.scale === 0 ? integer(BigInt(digits(at))) : Number(`${digits(at)}e-${type.scale}`))
  }
  if (DataType.isInterval(type)) {
    const view = new DataView(values.buffer, values.byteOffset)
    return at => duration(view.getInt32(16 * at, true), view.getInt32(16 * at + 4, true), view.getBigInt64(16 * at + 8, true))
  }
  if (DataType.isBinary(type)) return at => vector.get(at).slice()
  if (DataType.isStruct(type)) {
    const fields = children.map((child, index) => [type.children[index]!.name, valuesOf(child)] as const)
    return at => Object.fromEntries(fields.map(([name, all]) => [name, all[at]]))
  }
  const items = children[0] ? valuesOf(children[0]) : []
  if (DataType.isList(type)) return at => items.slice(offsets[at], offsets[at + 1])
  if (DataType.isFixedSizeList(type)) return at => items.slice(at * type.listSize, (at + 1) * type.listSize)
  if (DataType.isMap(type))
    return at => Object.fromEntries(items.slice(offsets[at], offsets[at + 1]).map(entry => Object.values(entry as object)))
  return at => vector.get(at)
}

function valuesOf(data: Data): unknown[] {
  const read = readerOf(data)
  return Array.from({ length: data.length }, (_, at) => (data.getValid(at) ? read(at) : null))
}

/** A column is all numbers or all text, so one long id makes text of the short ones too. */
function evenOut(values: unknown[], { type }: Field): unknown[] {
  const hasLong = (DataType.isInt(type) || DataType.isDecimal(type)) && values.some(value => typeof value === 'string')
  return hasLong ? values.map(value => (value === null ? null : String(value))) : values
}

export function resultOf({ schema, batches }: Rows): Result {
  const columns = uniqueNames(schema.fields.map(field => field.name))
  const filled = batches.filter(batch => batch.numRows > 0)
  const values = schema.fields.map((field, index) =>
    evenOut(
      filled.flatMap(batch => valuesOf(batch.data.children[index]!)),
      field,
    ),
  )
  const rows = (values[0] ?? []).map((_, at) => Object.fromEntries(columns.map((name, index) => [name, values[index]![at]])))
  return { columns, rows }
}
