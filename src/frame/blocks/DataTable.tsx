// A table that sorts, filters, selects, copies and downloads its rows.
import type * as Ui from '$dsh/ui'
import { useDeferredValue, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { css, FIELD } from '../kit/shared/css.ts'
import { Icon } from '../kit/shared/Icon.tsx'
import { say } from '../kit/shared/part.tsx'
import { CopyButton } from './CopyButton.tsx'
import { EmptyNotice, ErrorNotice } from './shared/Notice.tsx'
import { createFormatter } from './shared/numbers.ts'
import { keysOf, readData, toRow, useStableRows } from './shared/rows.ts'
import { blockClass } from './shared/styles.ts'
import { createColumns, plainText } from './table/columns.ts'
import { Grid } from './table/Grid.tsx'
import { toCsv, toTsv } from './table/spreadsheet.ts'
import { useSelection } from './table/useSelection.ts'
import { useShownRows, type Sort } from './table/useShownRows.ts'

css(`
.ui-table { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; width: 100% }
.ui-table-tools { display: flex; flex-wrap: wrap; align-items: center; gap: 4px }
.ui-table-filter { ${FIELD} flex: 1 1 6rem; height: var(--ui-target); margin-inline-end: auto; padding-block: 0; font-size: 0.8125rem; width: 6rem; max-width: 16rem }
`)

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/csv;charset=utf-8' }))
  Object.assign(document.createElement('a'), { href, download: `${name}.csv` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** `revenue` or `-revenue`. */
const readSort = (sort?: string): Sort | undefined =>
  typeof sort === 'string' ? { key: sort.replace(/^-/, ''), descending: sort.startsWith('-') } : undefined

function describe(total: number, shown: number, selected: number): string {
  const count = createFormatter({})
  const all = say(`${count(total)} ${total === 1 ? 'row' : 'rows'}`, `${count(total)} 行`)
  const rows = shown === total ? all : say(`${count(shown)} of ${all}`, `${count(shown)} / ${all}`)
  return selected === 0 ? rows : `${rows} · ${say(`${count(selected)} selected`, `已选 ${count(selected)} 行`)}`
}

export const DataTable: typeof Ui.DataTable = props => {
  const { title, plain, height = plain ? 800 : 400, format, onSelect, onRowClick, className } = props
  const { rows: given, columns: named, loading, error } = readData(props.rows ?? props.data, props)
  const items = useStableRows(given)
  const rows = useMemo(() => items.map(toRow), [items])
  const keys = useMemo(() => keysOf(rows), [rows])
  const columns = createColumns(rows, keys, { columns: named, format })
  const root = useRef<HTMLDivElement>(null)
  const [filter, setFilter] = useState('')
  const [chosen, setChosen] = useState<{ sort?: Sort }>()
  const sort = chosen ? chosen.sort : readSort(props.sort)
  const shown = useShownRows(rows, columns, useDeferredValue(filter), sort)
  const selection = useSelection(rows, indices => onSelect?.(indices.map(index => given[index])))
  const selected = shown.filter(index => selection.selected.has(index))

  /** The heads, then the selected rows or else all that pass the filter, with their values in full. */
  function toLines(): (string | number)[][] {
    const cellOf = (value: unknown): string | number =>
      typeof value === 'number' && Number.isFinite(value) ? value : plainText(value)
    const lines = (selected.length > 0 ? selected : shown).map(index => columns.map(({ key }) => cellOf(rows[index]![key])))
    return [columns.map(column => column.label), ...lines]
  }

  function copyByKey(event: KeyboardEvent): void {
    const isCopy = (event.ctrlKey || event.metaKey) && event.key === 'c' && (event.target as Element).closest('.ui-grid')
    if (isCopy && selected.length > 0 && getSelection()?.isCollapsed !== false)
      navigator.clipboard.writeText(toTsv(toLines())).catch(console.warn)
  }

  const scrollToTop = (): void => root.current?.querySelector('.ui-grid')?.scrollTo({ top: 0 })

  function content(): ReactNode {
    if (error) return <ErrorNotice error={error} />
    if (rows.length === 0) return <EmptyNotice loading={loading} />
    return (
      <>
        {!plain && (
          <div className="ui-table-tools">
            <input
              type="search"
              className="ui-table-filter"
              aria-label={say('Filter rows', '筛选行')}
              placeholder={say('Filter', '筛选')}
              value={filter}
              onChange={event => {
                setFilter(event.target.value)
                scrollToTop()
              }}
            />
            <CopyButton quiet text={() => toTsv(toLines())} />
            <button
              type="button"
              className="ui-button"
              data-look="quiet"
              aria-label={say('Download CSV', '下载 CSV')}
              onClick={() => download(title ?? 'table', toCsv(toLines()))}
            >
              <Icon name="download" />
              CSV
            </button>
          </div>
        )}
        <Grid
          {...{ rows, shown, columns, height, sort, plain }}
          name={title ?? say('Table', '表格')}
          selection={plain && !onSelect ? undefined : selection}
          onRowClick={onRowClick && (index => onRowClick(given[index]))}
          onSort={next => {
            setChosen({ sort: next })
            scrollToTop()
          }}
        />
        {!plain && (
          <div role="status" className="ui-hint">
            {loading ? say('Loading…', '加载中…') : describe(rows.length, shown.length, selected.length)}
          </div>
        )}
      </>
    )
  }

  return (
    <div ref={root} className={blockClass('ui-table', className)} aria-busy={loading} onKeyDown={copyByKey}>
      {title && <div className="ui-title">{title}</div>}
      {content()}
    </div>
  )
}
