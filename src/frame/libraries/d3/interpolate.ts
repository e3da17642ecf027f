// d3-interpolate, whose blend of theme colours is left to CSS, so that it follows the theme wherever the card has put it.
// Scales and transitions blend through it.
//
//   interpolateRgb("white", "var(--color-accent)")(0.3)   →   color-mix(in srgb, white, var(--color-accent) 30%)
import * as original from 'd3-interpolate'
import { followsTheme } from '../../colours/resolve.ts'
import { color } from './color.ts'

export * from 'd3-interpolate'

const isColour = (value: unknown): boolean => value instanceof color || (typeof value === 'string' && color(value) !== null)

const mixingIn = <Interpolate extends (from: never, to: never) => unknown>(
  space: string,
  interpolate: Interpolate,
): Interpolate =>
  new Proxy(interpolate, {
    apply(target, _, ends: unknown[]) {
      const [from, to] = ends.map(end => (end instanceof color ? String(end) : end))
      if (![from, to].some(followsTheme) || ![from, to].every(isColour)) return Reflect.apply(target, undefined, ends)
      return (share: number) =>
        share >= 1 ? to : share > 0 ? `color-mix(in ${space}, ${from}, ${to} ${Math.round(share * 1000) / 10}%)` : from
    },
  })

export const interpolate = mixingIn('srgb', original.interpolate)
export const interpolateRgb = mixingIn('srgb', original.interpolateRgb)
export const interpolateHsl = mixingIn('hsl', original.interpolateHsl)
export const interpolateLab = mixingIn('lab', original.interpolateLab)
export const interpolateHcl = mixingIn('lch', original.interpolateHcl)

/** The original blends with its own `interpolate` if it is given none. */
export function piecewise(...args: [unknown[]] | [(from: unknown, to: unknown) => unknown, unknown[]]): unknown {
  return Reflect.apply(original.piecewise, undefined, args.length === 1 ? [interpolate, ...args] : args)
}
