// Puts a theme on the frame: the host's tokens, our colour names, `color-scheme` and the class behind `dark:`.
import { COLOURS, SHADCN_COLOURS } from '../../contract/colours.ts'
import { FALLBACK_THEMES } from '../../contract/fallbackThemes.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'
import { announceTheme } from '../colours/resolve.ts'
import { addSheet } from './sheets.ts'

const colour = (name: string): string => `var(--color-${name})`

function colourVariables(scheme: ThemeSnapshot['scheme']): Record<string, string> {
  const charts = Object.keys(COLOURS).filter(name => name.startsWith('chart-'))
  return Object.fromEntries([
    ...Object.entries(COLOURS).map(([name, value]) => [`--color-${name}`, value[scheme]]),
    ...Object.entries(SHADCN_COLOURS).map(([name, ours]) => [`--color-${name}`, colour(ours)]),
    ...[...Object.keys(SHADCN_COLOURS), ...charts, 'accent'].map(name => [`--${name}`, colour(name)]),
    ['--muted', colour('muted-ground')],
  ])
}

const LIGHT_ALIASES = Object.fromEntries(
  Object.entries(FALLBACK_THEMES.light.variables).filter(([name]) => name.startsWith('--dsw-alias-')),
)

/** The light theme, for a pale box in a dark card. See paleBoxes.ts. */
const PALE_BOX_CSS = `@layer live {
  [data-pale] {
    color-scheme: light; accent-color: var(--color-accent); --color-muted-ground: var(--color-sunken);
    ${Object.entries({ ...LIGHT_ALIASES, ...colourVariables('light') })
      .map(([name, value]) => `${name}: ${value};`)
      .join(' ')}
  }
  [data-pale='ink'] { color: var(--color-label) }
}`

/** With `isOnWhite`, the card gets the light theme whatever the host's is. */
export type ApplyTheme = (theme: ThemeSnapshot, isOnWhite: boolean) => void

export function createTheming(): ApplyTheme {
  const html = document.documentElement
  addSheet(PALE_BOX_CSS)
  const layer = addSheet('@layer live { :root {} }').sheet?.cssRules[0] as CSSLayerBlockRule
  const { style } = layer.cssRules[0] as CSSStyleRule

  return (theme, isOnWhite) => {
    const scheme = isOnWhite ? 'light' : theme.scheme
    const fallback = FALLBACK_THEMES[scheme].variables
    const variables = { ...fallback, ...theme.variables, ...(isOnWhite && LIGHT_ALIASES), ...colourVariables(scheme) }

    html.toggleAttribute('data-switching', true)
    style.cssText = ''
    for (const [name, value] of Object.entries(variables)) style.setProperty(name, value)
    // A frame whose scheme differs from its page's is painted opaque, so this one follows the host even on a white page.
    html.style.setProperty('color-scheme', theme.scheme, 'important')
    html.classList.toggle('dark', scheme === 'dark')
    html.toggleAttribute('data-white-page', isOnWhite)
    // Styles are computed while transitions are off, so that no colour is read, or seen, half way.
    html.getBoundingClientRect()
    html.toggleAttribute('data-switching', false)
    announceTheme()
  }
}
