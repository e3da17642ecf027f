// Whatever a card passes as data, as rows: for charts and tables.
import type { QueryResult } from '$dsh/ui'
import { useState } from 'react'
import { toNumber } from './numbers.ts'

export type Row = Readonly<Record<string, unknown>>

export interface Data extends Omit<QueryResult, 'rows'> {
  readonly rows: readonly unknown[]
}

const isObject = (value: unknown): value is Row => typeof value === 'object' && value !== null && !(value instanceof Date)

/** Accepts a list, the result of `useQuery`, or an object of names and values. The block's own props win over the result's. */
export function readData(given: unknown, { columns, loading, error }: Omit<Data, 'rows'>): Data {
  if (Array.isArray(given)) return { rows: given, columns, loading, error }
  if (!isObject(given)) return { rows: [], columns, loading, error }
  if (!Array.isArray(given.rows))
    return { rows: Object.entries(given).map(([name, value]) => ({ name, value })), columns, loading, error }
  const result = given as unknown as QueryResult
  return {
    rows: result.rows,
    columns: columns ?? result.columns,
    loading: loading ?? result.loading,
    error: error ?? result.error,
  }
}

/** A bare value becomes a row with one column. A list of cells is a row already, with the columns `0`, `1` and so on. */
export const toRow = (item: unknown): Row => (isObject(item) ? item : { value: item })

/** Up to `most` items, spread evenly over the list. */
export function sample<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items
  return Array.from({ length: most }, (_, index) => items[Math.round((index * (items.length - 1)) / (most - 1))]!)
}

export function keysOf(rows: readonly Row[]): string[] {
  const keys = new Set<string>()
  for (const row of rows) for (const key in row) keys.add(key)
  return [...keys]
}

export const isBlank = (value: unknown): boolean => value == null || value === '' || Number.isNaN(value)

/** Whether the column has values, and all that were sampled pass the test. */
export function isColumnOf(rows: readonly Row[], key: string, test: (value: unknown) => boolean): boolean {
  const values = sample(rows, 500).flatMap(row => (isBlank(row[key]) ? [] : [row[key]]))
  return values.length > 0 && values.every(test)
}

export const isNumeric = (rows: readonly Row[], key: string): boolean =>
  isColumnOf(rows, key, value => typeof value === 'number' || toNumber(value) !== undefined)

/** Years and ids are numbers that name something: 2026 must not read 2,026. */
export const isNameLike = (key: string): boolean =>
  /(?:^|[\s_-])(?:year|yr|id|zip|pid|port)$|^年份?$|号$/i.test(key) || /[a-z](?:Id|Year)$/.test(key)

const isSameValue = (a: unknown, b: unknown): boolean =>
  Object.is(a, b) || (a instanceof Date && b instanceof Date && Object.is(+a, +b))

export function isSameRow(a: unknown, b: unknown): boolean {
  if (a === b || !isObject(a) || !isObject(b)) return isSameValue(a, b)
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every(key => isSameValue(a[key], b[key]))
}

/**
 * The same array for as long as its rows say the same. Cards write `rows={all.filter(…)}`, which is a new array at each render,
 * and sorting 100,000 rows again for each key that is typed elsewhere in the card would be slow.
 */
export function useStableRows(rows: readonly unknown[]): readonly unknown[] {
  const [cache] = useState({ rows: [] as readonly unknown[] })
  // oxlint-disable-next-line react/immutability -- a cache, which gives an equal result whether or not this render is kept
  if (rows.length !== cache.rows.length || rows.some((row, index) => !isSameRow(row, cache.rows[index]))) cache.rows = [...rows]
  return cache.rows
}
