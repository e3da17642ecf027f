// A key of the keyboard.
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-kbd {
  display: inline-flex; align-items: center; justify-content: center; min-width: 20px; height: 20px; padding: 0 4px; border-radius: var(--dsw-radius-xs);
  background-color: var(--color-sunken); color: var(--color-muted); font-family: inherit; font-size: 0.75rem
}
.kit-kbd-group { display: inline-flex; align-items: center; gap: 4px }
`)

export const Kbd = part('kbd', 'kbd')
export const KbdGroup = part('span', 'kbd-group')
