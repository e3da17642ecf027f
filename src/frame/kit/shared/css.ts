// The kit is styled by plain CSS that comes with each module, so a component is never drawn before its styles.

/**
 * Adds rules ahead of the utilities. Keep every selector as weak as one class, with `:where()` for states and descendants: then a
 * class from the card always overrides it.
 */
export function css(rules: string): void {
  document.head.prepend(Object.assign(document.createElement('style'), { textContent: rules }))
}

/** A little under the host's radius, which it draws as a squarer curve. */
export const CONTROL_RADIUS = 'calc(var(--dsw-radius-md) - 2px)'

export const FOCUS_RING = '&:where(:focus-visible) { outline: 2px solid var(--color-ring); outline-offset: 1px }'
export const DISABLED = '&:where(:disabled, [data-disabled], [aria-disabled="true"]) { opacity: 0.4; cursor: not-allowed }'
export const HOVER = ':where(:hover:not(:disabled, [data-disabled]))'
export const ICONS = '& :where(svg) { flex: none; width: 1rem; height: 1rem }'
export const TRANSITION = 'transition: color 0.12s, background-color 0.12s, border-color 0.12s;'

/** Rules that hold on a touch screen, where a target is at least 40 px each way. */
export const onTouch = (rules: string): string => `@media (pointer: coarse) { ${rules} }`

export const TOUCH_HEIGHT = onTouch('min-height: 40px')

/** For a control that is drawn small: it takes touches within 40 px, and its margin keeps its neighbours out of that. */
export const touchArea = (margin: string): string =>
  onTouch(`position: relative; margin: ${margin}; &::after { content: ''; position: absolute; inset: min(0px, 50% - 20px) }`)

export const FIELD = `
  width: 100%; min-width: 0; padding: 6px 12px; border: 1px solid var(--dsw-alias-border-l4); border-radius: ${CONTROL_RADIUS};
  background-color: var(--color-layer); color: var(--color-label); font-size: 0.875rem; line-height: 1.375rem; ${TRANSITION}
  &:where(:focus-visible) { border-color: var(--color-ring); outline: 2px solid var(--color-ring); outline-offset: -2px }
  &:where([aria-invalid='true']) { border-color: var(--color-danger) }
  ${DISABLED}`

export const FLOATING = `
  z-index: 50; border: 1px solid var(--color-line); border-radius: var(--dsw-radius-md); outline: none;
  background-color: var(--color-popover); color: var(--color-label); box-shadow: var(--dsw-shadow-lv3);`

/** `from` sets the variables of the frame's `live-enter` keyframes. */
export const entering = (from: string): string =>
  `${from}; @media (prefers-reduced-motion: no-preference) { animation: live-enter 0.15s var(--ds-ease-in-out) }`

export const FADE_IN = entering('--live-enter-opacity: 0')
