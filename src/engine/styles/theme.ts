// Tailwind's theme with the host's colours, fonts and line heights.
import { theme as stock } from '@unocss/preset-wind4/theme'
import { ALL_COLOUR_NAMES } from '../../contract/colours.ts'

/** `bg-muted` is read as this colour, which the frame defines: shadcn means a ground by it, and our table a text colour. */
export const MUTED_GROUND = 'muted-ground'

export const THEME = {
  colors: Object.fromEntries([...ALL_COLOUR_NAMES, MUTED_GROUND].map(name => [name, `var(--color-${name})`])),
  font: { sans: 'var(--dsw-font-family)', mono: 'var(--ds-font-family-code)' },
  text: {
    xs: { fontSize: '0.75rem', lineHeight: '1.125rem' },
    sm: { fontSize: '0.875rem', lineHeight: '1.375rem' },
  },
  aria: { invalid: 'invalid="true"' },
}

function flatten(prefix: string, value: unknown): [string, string][] {
  if (typeof value === 'string') return [[prefix, value]]
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) => flatten(`${prefix}-${key}`, inner))
}

const VALUES = new Map([...flatten('-', stock), ['--spacing', stock.spacing.DEFAULT], ...flatten('-', THEME)])

/**
 * Writes the theme's values into a rule. Left as variables they would need a sheet of their own, and a card's own `--spacing` would
 * resize every utility. A variable that the class itself names is the card's.
 */
export const withThemeValues = (css: string, className: string): string =>
  css.replace(/var\((--[\w-]+)\)/g, (whole, name: string) => (className.includes(name) ? whole : (VALUES.get(name) ?? whole)))

/** The value of a colour of the stock palette, such as `blue-500`. */
export const stockColour = (name: string): string | undefined =>
  ALL_COLOUR_NAMES.includes(name) ? undefined : VALUES.get(`--colors-${name}`)
