// JavaScript values as a table, for every format that a library reads: JSON, Parquet, SQLite and a card's own rows.
import * as Arrow from 'apache-arrow'
import type { Database } from '../engine/database.ts'
import { resultOf } from '../engine/results.ts'
import { QueryError, type ReadOptions } from '../types.ts'
import { fits, ISO_FORMATS } from './formats.ts'
import { uniqueNames } from './names.ts'
import type { Column, Reader } from './reader.ts'

export interface Values {
  readonly names: readonly string[]
  readonly read: (column: number) => unknown[] | Promise<unknown[]>
  /** The SQL type of a column of Dates. Without it they are instants. */
  readonly dateType?: (column: number) => string | undefined
  readonly close?: () => void
}

/** An object with more keys than this is a dictionary and not a record, and is kept as JSON text. */
const MOST_FIELDS = 200

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date) && !ArrayBuffer.isView(value)

const isInt64 = (value: unknown): boolean =>
  typeof value === 'bigint' ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value)

function keysOf(records: readonly object[]): string[] {
  const keys = new Set<string>()
  for (const record of records) for (const key in record) keys.add(key)
  return [...keys]
}

function asText(value: unknown): string {
  if (value instanceof Date) return value.toJSON()
  return typeof value === 'object'
    ? JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? String(inner) : inner))
    : String(value)
}

/** Values of different kinds become text, so that none is lost. */
function dataOf(values: readonly unknown[]): Arrow.Data {
  const present = values.filter(value => value != null)
  const all = (test: (value: unknown) => boolean): boolean => present.length > 0 && present.every(test)
  const nullBitmap = new Uint8Array(Math.ceil(values.length / 64) * 8)
  values.forEach((value, at) => value != null && (nullBitmap[at >> 3]! |= 1 << (at & 7)))
  const shape = { length: values.length, nullCount: values.length - present.length, nullBitmap }
  const built = (type: Arrow.DataType, items: unknown[]): Arrow.Data => Arrow.vectorFromArray(items, type).data[0]!

  if (all(isInt64)) {
    const data = new BigInt64Array(values.length)
    values.forEach((value, at) => (data[at] = BigInt((value as number | null) ?? 0)))
    return Arrow.makeData({ ...shape, type: new Arrow.Int64(), data })
  }
  if (all(value => typeof value === 'number' || (typeof value === 'bigint' && Number.isSafeInteger(Number(value)))))
    return Arrow.makeData({ ...shape, type: new Arrow.Float64(), data: new Float64Array(values.map(Number)) })
  if (all(value => typeof value === 'boolean')) return built(new Arrow.Bool(), [...values])
  if (all(value => value instanceof Uint8Array)) return built(new Arrow.Binary(), [...values])
  if (all(Array.isArray)) {
    const valueOffsets = new Int32Array(values.length + 1)
    values.forEach((value, at) => (valueOffsets[at + 1] = valueOffsets[at]! + ((value as unknown[] | null)?.length ?? 0)))
    const child = dataOf(present.flat())
    return Arrow.makeData({ ...shape, type: new Arrow.List(new Arrow.Field('item', child.type, true)), valueOffsets, child })
  }
  const keys = all(isRecord) ? keysOf(present as object[]) : []
  if (keys.length > 0 && keys.length <= MOST_FIELDS) {
    const children = keys.map(key => dataOf(values.map(value => fieldOf(value, key))))
    const fields = uniqueNames(keys).map((key, at) => new Arrow.Field(key, children[at]!.type, true))
    return Arrow.makeData({ ...shape, type: new Arrow.Struct(fields), children })
  }
  return built(
    new Arrow.Utf8(),
    values.map(value => (value == null ? null : asText(value))),
  )
}

const fieldOf = (record: unknown, key: string): unknown =>
  record != null && Object.hasOwn(record, key) ? (record as Record<string, unknown>)[key] : null

/** The values for Arrow, and the SQL that makes dates of them where they are dates. */
function prepare(values: unknown[], cell: string, dateType = 'TIMESTAMP_MS'): { values: unknown[]; sql: string } {
  const present = values.filter(value => value != null && value !== '')
  if (present.length === 0) return { values, sql: cell }
  if (present.every(value => value instanceof Date)) {
    const times = values.map(value => (value instanceof Date && !Number.isNaN(+value) ? +value : null))
    return { values: times, sql: `epoch_ms(${cell}::BIGINT)::${dateType}` }
  }
  // A blank among numbers is an empty field of a form or a sheet.
  if (present.every(value => typeof value === 'number' || typeof value === 'bigint'))
    return { values: values.map(value => (value === '' ? null : value)), sql: cell }
  const format = ISO_FORMATS.find(({ pattern }) => present.every(value => typeof value === 'string' && fits(pattern, value)))
  return { values, sql: format?.convert(cell) ?? cell }
}

export function readValues(db: Database, source: Values, options: ReadOptions): Reader {
  const names = uniqueNames(source.names)
  const asked = Array.isArray(options.text) ? options.text.map(name => name.toLowerCase()) : []
  const staysText = (at: number): boolean => options.text === true || asked.includes(names[at]!.toLowerCase())
  return {
    names,
    close: () => source.close?.(),
    async load(some, pace) {
      // Even a count needs one column.
      const wanted = some.length > 0 || names.length === 0 ? some : [0]
      const vectors: Record<string, Arrow.Vector> = {}
      const conversions = new Map<number, string>()
      for (const at of wanted) {
        const { values, sql } = prepare(await pace(() => source.read(at)), `c${at}`, source.dateType?.(at))
        if (values.length > 0) vectors[`c${at}`] = Arrow.makeVector(dataOf(values))
        conversions.set(at, staysText(at) && !sql.startsWith('epoch') ? `c${at}::VARCHAR` : sql)
      }
      const table = db.newName()
      if (Object.keys(vectors).length > 0) db.insert(table, new Arrow.Table(vectors))
      else
        db.execute(
          `CREATE TABLE ${table} (${['empty', ...wanted.map(at => `c${at}`)].map(cell => `${cell} VARCHAR`).join(', ')})`,
        )

      for (const [at, sql] of conversions) {
        if (sql === `c${at}`) continue
        // Text that only looks like a date, such as 0000-00-00, stays text.
        const lost = await db.query(`SELECT 1 FROM ${table} WHERE c${at}::VARCHAR <> '' AND ${sql} IS NULL LIMIT 1`, pace)
        if (resultOf(lost).rows.length === 0) db.execute(`ALTER TABLE ${table} ALTER c${at} SET DATA TYPE USING ${sql}`)
      }
      const described = resultOf(await db.query(`DESCRIBE ${table}`, pace)).rows
      const typeOf = (at: number): Column => ({
        type: described.find(row => row.column_name === `c${at}`)!.column_type as string,
      })
      return { table, columns: new Map(wanted.map(at => [at, typeOf(at)])) }
    },
  }
}

/** Rows are objects. Anything else is one column named `value`. */
export function valuesOfRows(rows: readonly unknown[]): Values {
  if (!rows.some(isRecord)) return { names: rows.length > 0 ? ['value'] : [], read: () => [...rows] }
  const stray = rows.findIndex(row => !isRecord(row) && row != null)
  if (stray >= 0) throw new QueryError('DATA_INVALID', `Row ${stray + 1} is not an object, as the others are.`)
  const names = keysOf(rows.filter(isRecord))
  return { names, read: at => rows.map(row => fieldOf(row, names[at]!)) }
}
