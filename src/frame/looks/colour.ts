// Reads CSS colours of any syntax as sRGB, and compares them as WCAG does.

export interface Paint {
  /** Red, green and blue, in a form that can be compared. */
  readonly key: string
  readonly alpha: number
  readonly luminance: number
}

const CACHE_SIZE = 2000
const cache = new Map<string, Paint>()
let pen: OffscreenCanvasRenderingContext2D | null | undefined

function linear(channel: number): number {
  const share = channel / 255
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4
}

export const luminanceOf = ([red = 0, green = 0, blue = 0]: Iterable<number>): number =>
  0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)

/** Anything that is no colour, such as `none`, is transparent. */
export function paintOf(colour: string): Paint {
  const cached = cache.get(colour)
  if (cached) return cached
  pen ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
  if (!pen) throw new Error('This browser has no 2D canvas.')
  pen.reset()
  pen.fillStyle = 'transparent'
  pen.fillStyle = colour
  pen.fillRect(0, 0, 1, 1)
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data
  const luminance = luminanceOf([red, green, blue])
  const paint = { key: `${red},${green},${blue}`, alpha: alpha / 255, luminance }
  if (cache.size >= CACHE_SIZE) cache.clear()
  cache.set(colour, paint)
  return paint
}

/** The colours of a computed gradient. */
export const stopsOf = (image: string): Paint[] =>
  (image.match(/(?:rgba?|oklch|oklab|lab|lch|color)\([^()]*\)/g) ?? []).map(paintOf)

export const contrast = (one: number, other: number): number => (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05)
