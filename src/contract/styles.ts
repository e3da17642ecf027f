// What the style generator sends to a card's frame. Types and constants only: the frame reads this.

/** `fit`: the frame is as high as the card. `fill`: the frame has a size of its own, and the card scrolls in it. */
export type Layout = 'fit' | 'fill'

/** One top-level CSS rule. A sheet is kept sorted by `order`, compared as plain strings, whenever each rule arrives. */
export interface StyleRule {
  readonly order: string
  readonly css: string
}

/**
 * What a card's source shows of how it was written.
 * `themed`: it uses our colour names or blocks, the host's tokens or `dark:`.
 * `pale`: it uses the stock palette's pale grounds or dark greys.
 * `canvas`: it draws on a 2D canvas. `variables`: it names a colour as `var(--color-…)`.
 * `shadcn`: it uses shadcn's names. `viewport`: its script reads `innerHeight`. `keys`: it listens for keys.
 */
export type Trait = 'themed' | 'pale' | 'canvas' | 'variables' | 'shadcn' | 'viewport' | 'keys'

/** Only what is new to this frame. */
export interface StyleUpdate {
  readonly rules: readonly StyleRule[]
  /** The class names that the rules are for. */
  readonly classes: readonly string[]
  readonly traits: readonly Trait[]
}

/** The pixels in `100vh` under the `fit` layout, where the frame's real height follows the card and so cannot be its measure. */
export const FIT_VIEWPORT = 560

/** The class names that one frame may have. It bounds a card that makes up a new one for each step of an animation. */
export const MAX_CLASSES = 20_000

const VIEWPORT_LENGTH = /url\([^)]*\)|"[^"]*"|'[^']*'|(?<![\w.\\#-])(-?\d*\.?\d+)[dsl]?(vh|vb|vmin|vmax)(?![\w-])/gi

/** Restates the lengths in CSS values that depend on the frame's height, in variables that the frame sets for its layout. */
export const withSteadyViewport = (value: string): string =>
  value.replace(VIEWPORT_LENGTH, (whole, amount?: string, unit?: string) =>
    unit === undefined ? whole : `calc(${amount} * var(--live-${unit.toLowerCase().replace('vb', 'vh')}))`,
  )
