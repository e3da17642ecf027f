// Ways of making a colour fainter that work on `#rrggbb` or on three channels, and that models also use on a theme colour.
//
//   `${colour}33`   →   var(--color-accent)33          →   color-mix(in srgb, var(--color-accent) 20%, transparent)
//   rgba(var(--color-accent), 0.2)                     →   the same

const HEX_SUFFIX = /(var\(--[\w-]+\))([\da-f]{2})(?![\w%.])/gi
const AS_CHANNELS = /(?:rgb|hsl)a?\(\s*(var\(--color-[\w-]+\))\s*(?:[,/]\s*([\d.]+)(%?)\s*)?\)/gi

const mix = (colour: string, percent: number): string => `color-mix(in srgb, ${colour} ${Math.round(percent)}%, transparent)`

export const withMixedAlpha = (css: string): string =>
  css
    .replace(HEX_SUFFIX, (_, colour: string, hex: string) => mix(colour, Number.parseInt(hex, 16) / 2.55))
    .replace(AS_CHANNELS, (_, colour: string, alpha = '1', percent = '') => mix(colour, Number(alpha) * (percent ? 1 : 100)))

const isMendable = (value: unknown): value is string =>
  typeof value === 'string' && value.includes('var(') && withMixedAlpha(value) !== value

function mended(values: object): object {
  const changes = Object.entries(values).flatMap(([name, value]) => (isMendable(value) ? [[name, withMixedAlpha(value)]] : []))
  return changes.length > 0 ? { ...values, ...Object.fromEntries(changes) } : values
}

interface Painted {
  readonly style?: unknown
  readonly fill?: unknown
  readonly stroke?: unknown
  readonly stopColor?: unknown
}

/** An element's props, with those forms restated in its `style` and its SVG paints. */
export function withMixedProps(props: Painted): Painted {
  const { style, fill, stroke, stopColor } = props
  const next = typeof style === 'object' && style !== null ? mended(style) : style
  const paints = isMendable(fill) || isMendable(stroke) || isMendable(stopColor) ? mended(props) : props
  return next === style ? paints : { ...paints, style: next }
}
