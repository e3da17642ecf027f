// The styles that all blocks share. As in the kit, each selector is as weak as one class, so a card's classes override it.
import { CONTROL_RADIUS, css, DISABLED, FOCUS_RING, onTouch, TRANSITION } from '../../kit/shared/css.ts'

const UNSTYLED = ':is(div, section, main, form, article):not([class], [style])'
const SMALL = '.ui-stat, .ui-field'
const HOLDS_BLOCKS = `.ui-block, ${UNSTYLED}:has(> .ui-block)`
const ROW = `${UNSTYLED}:has(> :is(${SMALL})):not(:has(> :not(${SMALL})))`

// Blocks lay themselves out in a parent with no styling, so that a card needs no classes:
//   <div><Stat /><Stat /></div>   is a row that wraps
//   <Chart />                     stands a gap below it
css(`
:where(${UNSTYLED}:not(${ROW})) > :where(:is(${HOLDS_BLOCKS}) + *, * + :is(${HOLDS_BLOCKS})) { margin-top: 16px }
:where(${ROW}) { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 8rem), 1fr)); gap: 12px 16px }
:where(${ROW}:has(> .ui-slider)) { grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr)) }
.ui-block { min-width: 0; max-width: 100%; --ui-target: 32px; ${onTouch('--ui-target: 40px')} }
.ui-label { color: var(--color-muted); font-size: 0.8125rem; line-height: 1.25rem }
.ui-hint { color: var(--color-muted); font-size: 0.75rem; line-height: 1.125rem; &:where([data-problem]) { color: var(--color-danger-ink) } }
.ui-title { min-width: 0; font-weight: 500 }
.ui-notice {
  display: grid; place-content: center; min-height: 72px; padding: 12px; border-radius: var(--dsw-radius-md); background-color: var(--color-sunken);
  color: var(--color-muted); font-size: 0.8125rem; white-space: pre-wrap; overflow-wrap: anywhere;
  &:where([role='alert']) { min-height: 0; place-content: start; background-color: var(--color-danger-soft); color: var(--color-danger-ink) }
}
.ui-button {
  display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 6px; min-width: var(--ui-target); min-height: var(--ui-target);
  padding: 0 10px; border: 1px solid var(--dsw-alias-border-l3); border-radius: ${CONTROL_RADIUS}; font-size: 0.8125rem; white-space: nowrap; vertical-align: middle; ${TRANSITION}
  &:where([data-look='quiet']) { padding: 0 8px; border-color: transparent; color: var(--color-muted) }
  &:where(:hover:not(:disabled, [aria-disabled='true'])) { background-color: var(--color-hover) }
  &:where([data-look='primary']) { border-color: transparent; background-color: var(--color-primary); color: var(--color-primary-foreground) }
  &:where([data-look='primary']:hover) { background-color: color-mix(in srgb, var(--color-primary) 82%, var(--color-page)) }
  ${FOCUS_RING} ${DISABLED}
}
.ui-unseen { position: absolute; width: 1px; height: 1px; margin: -1px; overflow: hidden; clip: rect(0 0 0 0); clip-path: inset(50%); white-space: nowrap }
`)

/** The classes of a block's outermost element. */
export const blockClass = (name: string, className?: string): string => `ui-block ${name} ${className ?? ''}`.trim()
