// A table's columns: which there are, and how each shows, sorts and exports its values.
import type { Column as GivenColumn, DataTableProps } from '$dsh/ui'
import { isValidElement, type ReactNode } from 'react'
import { textOf } from '../../kit/shared/text.ts'
import { createFormatter, toNumber } from '../shared/numbers.ts'
import { isBlank, isNameLike, isNumeric, sample, type Row } from '../shared/rows.ts'

export interface Column {
  readonly key: string
  readonly label: string
  readonly align: 'left' | 'center' | 'right'
  readonly isNumeric: boolean
  readonly text: (row: Row) => string
  readonly cell: (row: Row) => ReactNode
}

/** Any value as plain text, with nothing rounded. */
export function plainText(value: unknown): string {
  if (isBlank(value)) return ''
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toLocaleString('sv').replace(' 00:00:00', '')
  if (isValidElement(value)) return textOf(value)
  if (Array.isArray(value)) return value.map(plainText).join(', ')
  if (typeof value !== 'object') return String(value)
  return JSON.stringify(value, (_, inner: unknown) => (typeof inner === 'bigint' ? String(inner) : inner))
}

/** As many decimals as the column's values need, so that its points line up. Undefined if they are too small for that. */
function decimalsOf(rows: readonly Row[], key: string): number | undefined {
  const values = sample(rows, 500).map(row => toNumber(row[key]) ?? 0)
  const exact = [0, 1, 2, 3, 4].find(digits => values.every(value => Math.abs(value - Number(value.toFixed(digits))) < 1e-9))
  return exact ?? (values.some(value => Math.abs(value) >= 1) ? 2 : undefined)
}

function createColumn(rows: readonly Row[], key: string, given: GivenColumn): Column {
  const { format, unit, digits, render } = given
  const numeric = isNumeric(rows, key)
  const isAsked = (format ?? unit ?? digits) !== undefined
  const decimals = numeric ? decimalsOf(rows, key) : undefined
  const isMoney = typeof format === 'string' && /^[A-Z]{3}$/.test(format)
  const lined = createFormatter(
    { ...given, digits: digits ?? (format === undefined ? decimals : undefined) },
    isMoney && decimals !== 0 ? { trailingZeroDisplay: 'auto' } : {},
  )
  const free = createFormatter(given)

  function text(row: Row): string {
    const value = row[key]
    if (typeof format === 'function' && !isBlank(value)) return [format(value), unit].join(' ').trim()
    const number = isAsked || (typeof value === 'number' && !isNameLike(key)) ? toNumber(value) : undefined
    if (number === undefined) return plainText(value)
    // The sample may have missed the one row with a fraction.
    return decimals === 0 && !Number.isInteger(number) ? free(number) : lined(number)
  }

  return {
    key,
    label: given.label ?? given.name ?? key,
    align: given.align ?? (numeric && !isNameLike(key) ? 'right' : 'left'),
    isNumeric: numeric,
    text,
    cell: row => (render ? render(row[key], row) : isValidElement(row[key]) ? row[key] : text(row)),
  }
}

/** `keys` are those that the rows have. For rows that are lists, the given columns name the cells in order. */
export function createColumns(
  rows: readonly Row[],
  keys: readonly string[],
  { columns, format }: Pick<DataTableProps, 'columns' | 'format'>,
): Column[] {
  return (columns?.length ? columns : keys).map((column, index) => {
    const given: GivenColumn = typeof column === 'string' ? { name: column } : column
    const name = given.key ?? given.name ?? given.label ?? ''
    const spelled = keys.includes(name) ? name : (keys.find(key => key.toLowerCase() === name.toLowerCase()) ?? name)
    return createColumn(rows, Array.isArray(rows[0]) ? String(index) : spelled, { format: format?.[name], ...given })
  })
}
