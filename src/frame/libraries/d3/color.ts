// d3-color, which reads only literal colours, given theme colours too. The rest of d3 parses every colour through it.
import * as original from 'd3-color'
import { followsTheme, resolveColour } from '../../colours/resolve.ts'

export * from 'd3-color'

type Rgb = original.RGBColor

/**
 * Makes a colour print as CSS that follows the theme, also once it is darker, brighter or fainter. If the card sets a channel
 * itself, it prints as numbers. `factor` is what its channels have been multiplied by.
 */
function themed(colour: Rgb, css: string, factor = 1, fullOpacity = colour.opacity): Rgb {
  const { r, g, b } = colour
  const plain = Object.getPrototypeOf(colour) as Rgb
  const methods: Partial<Rgb> & ThisType<Rgb> = {
    darker(steps = 1) {
      return isUnchanged(this)
        ? themed(plain.darker.call(this, steps), css, factor * 0.7 ** steps, fullOpacity)
        : plain.darker.call(this, steps)
    },
    brighter(steps = 1) {
      return this.darker!(-steps)
    },
    copy(channels) {
      return Object.assign(themed(original.rgb(r, g, b, this.opacity), css, factor, fullOpacity), this, channels)
    },
    toString() {
      if (!isUnchanged(this)) return plain.toString.call(this)
      if (factor === 1 && this.opacity === fullOpacity) return css
      const channels = ['r', 'g', 'b'].map(name => `min(255, ${name} * ${factor.toFixed(3)})`).join(' ')
      return `rgb(from ${css} ${channels} / ${this.opacity === fullOpacity ? 'alpha' : this.opacity})`
    },
  }
  const isUnchanged = (now: Partial<Rgb>): boolean => now.r === r && now.g === g && now.b === b
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(colour, name, { value })
  return colour
}

/** A proxy, so that `instanceof d3.rgb` still holds. */
const resolving = <Parse extends (...args: never[]) => unknown>(parse: Parse): Parse =>
  new Proxy(parse, {
    apply(target, _, args: unknown[]) {
      const [given] = args
      const colour: unknown = Reflect.apply(target, undefined, args.length === 1 ? [resolveColour(given)] : args)
      return followsTheme(given) && colour instanceof original.rgb ? themed(colour as Rgb, given) : colour
    },
  })

export const color = resolving(original.color)
export const rgb = resolving(original.rgb)
export const hsl = resolving(original.hsl)
export const lab = resolving(original.lab)
export const hcl = resolving(original.hcl)
export const cubehelix = resolving(original.cubehelix)
