// A table, which scrolls sideways when the card is too narrow for it.
import type { ComponentProps, ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'
import { focusableWhileScrolling } from './shared/scroll.ts'

css(`
.kit-table-container { position: relative; width: 100%; overflow-x: auto }
.kit-table { width: 100%; caption-side: bottom; font-size: 0.875rem }
.kit-table-row {
  border-bottom-width: 1px;
  &:where(tbody > :last-child, tfoot > :last-child) { border-bottom-width: 0 }
  &:where(tbody > :hover, [data-state='selected']) { background-color: var(--color-hover) }
}
.kit-table-head, .kit-table-cell { padding: 8px 12px; text-align: start; vertical-align: middle }
.kit-table-head { color: var(--color-muted); font-weight: 500; white-space: nowrap }
.kit-table-footer { border-top-width: 1px; font-weight: 500 }
.kit-table-caption { margin-top: 8px; color: var(--color-muted); font-size: 0.8125rem }
`)

const Root = part('table', 'table')

export const Table = (props: ComponentProps<typeof Root>): ReactNode => (
  <div ref={focusableWhileScrolling} className="kit-table-container">
    <Root {...props} />
  </div>
)
export const TableHeader = part('thead', 'table-header')
export const TableBody = part('tbody', 'table-body')
export const TableFooter = part('tfoot', 'table-footer')
export const TableRow = part('tr', 'table-row')
export const TableHead = part('th', 'table-head')
export const TableCell = part('td', 'table-cell')
export const TableCaption = part('caption', 'table-caption')
