// The scrolling table itself. Past 200 rows, only those in view are in the document.
import { useVirtualizer } from '@tanstack/react-virtual'
import { useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { css, FOCUS_RING } from '../../kit/shared/css.ts'
import { Icon } from '../../kit/shared/Icon.tsx'
import { say } from '../../kit/shared/part.tsx'
import { sample, type Row } from '../shared/rows.ts'
import { widthOf } from '../shared/text.ts'
import type { Column } from './columns.ts'
import type { Selection } from './useSelection.ts'
import type { Sort } from './useShownRows.ts'

css(`
.ui-grid {
  position: relative; container-type: inline-size; border-width: 1px; border-radius: var(--dsw-radius-md); overflow: auto; overflow-anchor: none;
  font-size: 0.8125rem; line-height: 1.25rem; scroll-padding-top: 40px; ${FOCUS_RING}
  & :where(table) { width: 100%; border-collapse: separate; border-spacing: 0; font-variant-numeric: tabular-nums }
  & :where(thead) { position: sticky; top: 0; z-index: 1; background-color: var(--color-sunken) }
  & :where(th button) {
    display: flex; align-items: center; gap: 2px; width: 100%; min-width: var(--ui-target); min-height: var(--ui-row); padding: 0 var(--ui-cell, 10px); outline-offset: -2px;
    color: var(--color-muted); font-weight: 500; white-space: nowrap;
  }
  & :where(th button:hover, th[aria-sort] button) { color: var(--color-label) }
  & :where(th svg) { flex: none }
  & :where(th[data-align='right'] button) { flex-direction: row-reverse }
  & :where(th[data-align='center'] button) { justify-content: center }
  & :where(td) { height: var(--ui-row); padding: 4px var(--ui-cell, 10px); box-shadow: 0 -1px var(--color-line) }
  & :where(td[data-align='right']) { text-align: end; white-space: nowrap }
  & :where(td[data-align='center']) { text-align: center }
  & :where(td[data-short]) { white-space: nowrap }
  & :where(td[data-long]) { min-width: 12rem }
  & :where([data-wraps]) { @container (width < 24rem) { --ui-cell: 6px; font-size: 0.75rem } }
  & :where([data-wraps] th button) { text-align: start; white-space: normal }
  & :where([data-wraps] td) { min-width: 0 }
  & :where([data-virtual]) { table-layout: fixed }
  & :where([data-virtual] td) { padding-block: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
  & :where(tbody tr[aria-rowindex]:hover) { background-color: var(--color-hover) }
  & :where(tr[data-selected], tr[data-selected]:hover) { background-color: var(--color-accent-soft) }
  & :where(tr[tabindex]) { cursor: pointer; outline-offset: -2px }
  & :where(.ui-grid-check) { width: var(--ui-row); padding: 0 }
  & :where(.ui-grid-check label) { display: grid; place-content: center; width: var(--ui-row); height: var(--ui-row); cursor: pointer }
  & :where(.ui-grid-check input) { width: 14px; height: 14px; cursor: pointer }
}
`)

const MOST_WHOLE = 200
const CONTROLS = 'a, button, input, label, select, textarea'

export interface GridProps {
  readonly name: string
  readonly rows: readonly Row[]
  /** Indices into `rows`. */
  readonly shown: readonly number[]
  readonly columns: readonly Column[]
  readonly height: number
  /** Whether words wrap in any cell before the table scrolls sideways. */
  readonly plain?: boolean
  readonly sort?: Sort
  readonly onSort: (sort?: Sort) => void
  readonly selection?: Selection
  readonly onRowClick?: (index: number) => void
}

/** From a sample of all rows, so that columns hold still while other rows scroll into view. */
function columnWidth(column: Column, rows: readonly Row[]): number {
  const widest = Math.max(...sample(rows, 60).map(row => widthOf(column.text(row))))
  return Math.ceil(Math.max(1.15 * widthOf(column.label) + 40, Math.min(1.25 * widest, 320) + 24))
}

function HeadCell({
  column,
  sort,
  onSort,
  width,
}: Pick<GridProps, 'sort' | 'onSort'> & { column: Column; width?: number }): ReactNode {
  const { key, label, align } = column
  const order = sort?.key !== key ? undefined : sort.descending ? 'descending' : 'ascending'
  return (
    <th scope="col" aria-sort={order} data-align={align} style={{ width }}>
      <button
        type="button"
        onClick={() => onSort(order === 'descending' ? undefined : { key, descending: order === 'ascending' })}
      >
        {label || <span className="ui-unseen">{say('Sort', '排序')}</span>}
        {order && <Icon name={order === 'ascending' ? 'up' : 'down'} />}
      </button>
    </th>
  )
}

function SelectAll({ shown, selection }: { shown: readonly number[]; selection: Selection }): ReactNode {
  const isSelected = (index: number): boolean => selection.selected.has(index)
  const isAll = shown.length > 0 && shown.every(isSelected)
  const isSome = !isAll && selection.selected.size > 0 && shown.some(isSelected)
  return (
    <td className="ui-grid-check">
      <label>
        <input
          type="checkbox"
          aria-label={say('Select all rows', '全选')}
          checked={isAll}
          ref={box => void (box && (box.indeterminate = isSome))}
          onChange={() => selection.set(shown, !isAll)}
        />
      </label>
    </td>
  )
}

function Body({
  rows,
  shown,
  columns,
  selection,
  onRowClick,
  plain,
  positions,
}: GridProps & { positions: readonly number[] }): ReactNode {
  function click(event: MouseEvent, index: number): void {
    if ((event.target as Element).closest(CONTROLS) || (!event.shiftKey && getSelection()?.isCollapsed === false)) return
    if (onRowClick) onRowClick(index)
    else selection?.toggle(index, shown, event.shiftKey)
  }
  function press(event: KeyboardEvent, index: number): void {
    if (event.key === 'Enter' && event.target === event.currentTarget) onRowClick?.(index)
  }

  return positions.map(position => {
    const index = shown[position]!
    const row = rows[index]!
    const isSelected = selection?.selected.has(index) ?? false
    return (
      <tr
        key={index}
        aria-rowindex={position + 2}
        data-selected={isSelected || undefined}
        tabIndex={onRowClick && 0}
        onClick={event => click(event, index)}
        onKeyDown={event => press(event, index)}
      >
        {selection && (
          <td className="ui-grid-check">
            <label>
              <input
                type="checkbox"
                aria-label={say(`Select row ${position + 1}`, `选择第 ${position + 1} 行`)}
                checked={isSelected}
                onChange={event => selection.toggle(index, shown, (event.nativeEvent as PointerEvent).shiftKey)}
              />
            </label>
          </td>
        )}
        {columns.map((column, at) => {
          const text = column.text(row)
          const isLong = widthOf(text) > 160
          // A date or an id would break at its hyphens.
          const mayWrap = isLong || (plain && /[\s\p{Script=Han}]/u.test(text))
          return (
            <td
              key={at}
              data-align={column.align}
              data-short={!mayWrap || undefined}
              data-long={isLong || undefined}
              title={isLong ? text : undefined}
            >
              {column.cell(row)}
            </td>
          )
        })}
      </tr>
    )
  })
}

export function Grid(props: GridProps): ReactNode {
  const { name, rows, shown, columns, height, plain, selection } = props
  const scroller = useRef<HTMLDivElement>(null)
  const isVirtual = rows.length > MOST_WHOLE
  const rowHeight = matchMedia('(pointer: coarse)').matches ? 40 : 34
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not used
  const virtualizer = useVirtualizer({
    enabled: isVirtual,
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialRect: { width: 0, height },
    overscan: 12,
  })
  const positions = isVirtual ? virtualizer.getVirtualItems().map(item => item.index) : shown.map((_, position) => position)
  const gap = (count: number): ReactNode => count > 0 && <tr aria-hidden style={{ height: count * rowHeight }} />

  return (
    <div
      ref={scroller}
      className="ui-grid"
      role="group"
      aria-label={name}
      tabIndex={0}
      style={{ maxHeight: height, ['--ui-row' as string]: `${rowHeight}px` }}
    >
      <table
        aria-label={name}
        aria-rowcount={shown.length + 1}
        data-virtual={isVirtual || undefined}
        data-wraps={(plain && !isVirtual) || undefined}
      >
        <thead>
          <tr aria-rowindex={1}>
            {selection && <SelectAll shown={shown} selection={selection} />}
            {columns.map((column, index) => (
              <HeadCell key={index} {...props} column={column} width={isVirtual ? columnWidth(column, rows) : undefined} />
            ))}
          </tr>
        </thead>
        <tbody>
          {gap(positions[0] ?? 0)}
          <Body {...props} positions={positions} />
          {gap(shown.length - 1 - (positions.at(-1) ?? -1))}
        </tbody>
      </table>
    </div>
  )
}
