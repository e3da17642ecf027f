// The box of a number field: the input, with its unit beside it.
import type { ComponentProps, ReactNode } from 'react'
import { CONTROL_RADIUS, css } from '../../kit/shared/css.ts'
import { isPrefix } from './numbers.ts'

css(`
.ui-field { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; &:where(:not(.ui-slider)) { gap: 4px } }
.ui-number {
  display: flex; align-items: center; gap: 4px; min-width: 0; padding: 0 10px; border-radius: ${CONTROL_RADIUS}; cursor: text;
  outline: 1px solid var(--dsw-alias-border-l4); outline-offset: -1px; background-color: var(--color-layer);
  &:where(:focus-within) { outline: 2px solid var(--color-ring); outline-offset: -2px }
  &:where(:has([aria-invalid='true'])) { outline-color: var(--color-danger) }
  &:where(:has(:disabled)) { opacity: 0.4; cursor: not-allowed }
  & :where(input) { flex: 1 1 auto; width: 100%; min-width: 0; height: max(36px, var(--ui-target)); outline: none; font-variant-numeric: tabular-nums }
  & :where(span) { flex: none; color: var(--color-muted) }
}
`)

export function NumberBox({ unit, ...input }: ComponentProps<'input'> & { unit?: string }): ReactNode {
  const sign = unit && <span aria-hidden>{unit}</span>
  const isBefore = unit !== undefined && isPrefix(unit)
  return (
    <label className="ui-number">
      {isBefore && sign}
      <input className="ui-number-input" {...input} />
      {!isBefore && sign}
    </label>
  )
}

/** The line under a field: what is wrong with its text, or else the card's hint. */
export const FieldNote = ({ id, problem, hint }: { id: string; problem?: string; hint?: ReactNode }): ReactNode =>
  (problem ?? hint) !== undefined && (
    <div id={id} className="ui-hint" data-problem={problem && ''}>
      {problem ?? hint}
    </div>
  )
