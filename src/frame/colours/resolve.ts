// The value of a colour such as `var(--color-accent)`, for what draws or blends without CSS: a canvas, d3, three.
// The frame and the libraries' bundle each hold a copy of this file, so news of a theme travels as an event.
import { withMixedAlpha } from './alpha.ts'

const THEME_EVENT = 'live-theme'
const CACHE_SIZE = 5000

/** What only CSS can evaluate, and what libraries' own parsers do not know. */
const NEEDS_CSS = /var\(|currentcolor|color-mix\(|light-dark\(|^(?:ok)?l(?:ab|ch)\(|^color\(/i
/** The theme's variables are the same on every element. Any other is the card's own, and may change at any time. */
const OWN_VARIABLE = /var\(\s*--(?!color-|dsw-)|currentcolor/i
/** The innermost `var()`. */
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:(?!var\()[^()]|\([^()]*\))*))?\)/

export const followsTheme = (value: unknown): value is string => typeof value === 'string' && /var\(|currentcolor/i.test(value)

export const announceTheme = (): void => void dispatchEvent(new Event(THEME_EVENT))
export const onThemeChange = (listener: () => void): void => addEventListener(THEME_EVENT, listener)

const byText = new Map<string, string>()
const byValue = new Map<string, string | undefined>()
let pen: OffscreenCanvasRenderingContext2D | undefined
// As a capturing listener, it runs before those that draw again.
addEventListener(THEME_EVENT, () => byText.clear(), true)

/** Replaces each `var()` with what it holds on `element`. */
export function withVariables(text: string, element?: Element): string {
  const style = getComputedStyle(element?.isConnected ? element : document.documentElement)
  const next = text.replace(VARIABLE, (_, name: string, fallback = '') => style.getPropertyValue(name) || fallback)
  return next === text ? text.replace(/currentcolor/gi, () => style.color) : withVariables(next, element)
}

/** A pixel's colour loses precision as it gets fainter, so the colour is painted opaque, and once more for its opacity. */
function toRgb(value: string): string | undefined {
  if (!CSS.supports('color', value)) return undefined
  pen ??= new OffscreenCanvas(2, 1).getContext('2d', { willReadFrequently: true })!
  pen.clearRect(0, 0, 2, 1)
  for (const [x, colour] of [`rgb(from ${value} r g b / 1)`, value].entries()) {
    pen.fillStyle = colour
    pen.fillRect(x, 0, 1, 1)
  }
  const [red, green, blue, , , , , alpha = 0] = pen.getImageData(0, 0, 2, 1).data
  return alpha === 255 ? `rgb(${red}, ${green}, ${blue})` : `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(3)})`
}

function remember<A>(cache: Map<string, A>, key: string, value: A): A {
  if (cache.size >= CACHE_SIZE) cache.clear()
  cache.set(key, value)
  return value
}

/** Gives `rgb(…)` or `rgba(…)` with commas, which every library reads. What needs no CSS, or is no colour, comes back as it is. */
export function resolveColour<A>(colour: A, element?: Element): A | string {
  if (typeof colour !== 'string' || !NEEDS_CSS.test(colour)) return colour
  const known = byText.get(colour)
  if (known) return known
  const value = withVariables(withMixedAlpha(colour), element)
  const rgb = byValue.has(value) ? byValue.get(value) : remember(byValue, value, toRgb(value))
  if (rgb && !OWN_VARIABLE.test(colour)) remember(byText, colour, rgb)
  return rgb ?? colour
}
