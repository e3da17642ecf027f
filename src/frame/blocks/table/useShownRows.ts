// Filters and sorts a table's rows, with TanStack Table.
import {
  columnFilteringFeature,
  createFilteredRowModel,
  createSortedRowModel,
  globalFilteringFeature,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type ColumnDef,
} from '@tanstack/react-table'
import { useMemo } from 'react'
import { readerLocale, toNumber } from '../shared/numbers.ts'
import { isBlank, type Row } from '../shared/rows.ts'
import { fold } from '../../../utils/search.ts'
import { plainText, type Column } from './columns.ts'

export interface Sort {
  readonly key: string
  readonly descending: boolean
}

const features = tableFeatures({
  columnFilteringFeature,
  globalFilteringFeature,
  rowSortingFeature,
  filteredRowModel: createFilteredRowModel(),
  sortedRowModel: createSortedRowModel(),
})

type Definition = ColumnDef<typeof features, Row>

const SEARCHED = '\0all'

function define(key: string, isNumeric: boolean, collator: Intl.Collator): Definition {
  return {
    id: `:${key}`,
    accessorFn: row => (isBlank(row[key]) ? undefined : isNumeric ? toNumber(row[key]) : plainText(row[key])),
    sortUndefined: 'last',
    sortFn: (a, b, id) =>
      isNumeric ? a.getValue<number>(id) - b.getValue<number>(id) : collator.compare(a.getValue(id), b.getValue(id)),
  }
}

/** The indices of the rows to show, in order. A row passes if it holds every word of the filter, in any of its columns. */
export function useShownRows(rows: readonly Row[], columns: readonly Column[], filter: string, sort?: Sort): readonly number[] {
  // Only these two facts about the columns matter here, and the columns themselves are new at each render.
  const shape = JSON.stringify(columns.map(({ key, isNumeric }) => [key, isNumeric]))
  const definitions = useMemo((): Definition[] => {
    const kinds = new Map(JSON.parse(shape) as [string, boolean][])
    const collator = new Intl.Collator(readerLocale(), { numeric: true })
    const searched = (row: Row): string => fold(Array.from(kinds.keys(), key => plainText(row[key])).join('\n'))
    return [...Array.from(kinds, ([key, isNumeric]) => define(key, isNumeric, collator)), { id: SEARCHED, accessorFn: searched }]
  }, [shape])
  const key = columns.some(column => column.key === sort?.key) ? sort?.key : undefined
  const desc = sort?.descending ?? false
  const state = useMemo(() => {
    const words = fold(filter).split(/\s+/).filter(Boolean)
    return { sorting: key === undefined ? [] : [{ id: `:${key}`, desc }], globalFilter: words.length > 0 ? words : undefined }
  }, [filter, key, desc])

  // TanStack makes an object for each row, which can wait until there is something to sort or filter. Those objects keep their
  // values, so new columns need a new array.
  const isNeeded = key !== undefined || state.globalFilter !== undefined
  const data = useMemo(() => (isNeeded && definitions.length > 0 ? [...rows] : []), [isNeeded, rows, definitions])

  const table = useTable({
    features,
    data,
    columns: definitions,
    state,
    getColumnCanGlobalFilter: column => column.id === SEARCHED,
    // The reader sees 1,200 where the row holds 1200.
    globalFilterFn: (row, id, words: string[]) =>
      words.every(word =>
        [word, word.replace(/(?<=\d),(?=\d)|^\p{Sc}(?=\d)/gu, '')].some(form => row.getValue<string>(id).includes(form)),
      ),
  })
  const shown = table.getRowModel().rows
  return useMemo(() => (isNeeded ? shown.map(row => row.index) : rows.map((_, index) => index)), [isNeeded, shown, rows])
}
