// How the rows of every menu and list look.
import { css, DISABLED, FADE_IN, FLOATING, ICONS, TOUCH_HEIGHT } from './css.ts'

css(`
.kit-menu {
  ${FLOATING} min-width: 9rem; max-width: calc(100vw - 16px); max-height: var(--radix-popper-available-height); padding: 4px; overflow: hidden auto;
  ${FADE_IN}
}
.kit-menu-item {
  position: relative; display: flex; align-items: center; gap: 8px; min-height: 32px; padding: 6px 8px; border-radius: var(--dsw-radius-sm);
  outline: none; font-size: 0.8125rem; line-height: 1.25rem; cursor: pointer; user-select: none;
  &:where([data-highlighted], [data-state='open']) { background-color: var(--color-hover) }
  &:where([data-variant='destructive']) { color: var(--color-danger-ink) }
  &:where([data-inset]) { padding-inline-start: 32px }
  @media (forced-colors: active) { &:where([data-highlighted]) { outline: 1px solid } }
  ${ICONS} ${DISABLED} ${TOUCH_HEIGHT}
}
.kit-menu-mark { position: absolute; inset-inline-start: 8px }
.kit-menu-end { margin-inline-start: auto }
.kit-menu-label { padding: 6px 8px; color: var(--color-muted); font-size: 0.75rem; line-height: 1.125rem; &:where([data-inset]) { padding-inline-start: 32px } }
.kit-menu-separator { height: 1px; margin: 4px; background-color: var(--color-line-2) }
.kit-menu-shortcut { margin-inline-start: auto; padding-inline-start: 16px; color: var(--color-muted); font-size: 0.75rem }
`)
