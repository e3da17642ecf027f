// Reads a card's text as the eye does: which ink, on which ground, and whether each comes from the theme or is fixed.
import { COLOURS } from '../../contract/colours.ts'
import { paintOf, stopsOf, type Paint } from './colour.ts'

/** Enough to know a card by, and a bound on the cost for a long table. */
const MOST_TEXTS = 600
const OPAQUE = 0.6
/** The luminance under which a colour is lost on the dark page. */
const BLACK = 0.04
/** The luminance over which a colour counts as pale. */
const PALE = 0.5
const SURFACES = ['--color-page', '--color-layer', '--color-layer-2', '--color-sunken', '--dsw-alias-bg-layer-3']
const ON_FILLS = '--color-on-accent'
const INKS = Object.keys(COLOURS)
  .filter(name => !/^(?:page|layer|sunken|line|hover|on-)|-soft$/.test(name))
  .map(name => `--color-${name}`)

/** `theme` is the page or one of the host's surfaces. `unknown` is an image. A number is the luminance of a fixed colour. */
export type Ground = 'theme' | 'unknown' | number

export const isPale = (colour: Ground): boolean => typeof colour === 'number' && colour > PALE

export interface Text {
  readonly element: Element
  readonly characters: number
  /** `theme` is one of our colour names. A number is the luminance of a fixed colour. */
  readonly ink: 'theme' | number
  readonly ground: Ground
}

function tokenKeys(tokens: readonly string[]): Set<string> {
  const style = getComputedStyle(document.documentElement)
  return new Set(tokens.map(token => paintOf(style.getPropertyValue(token)).key))
}

/** What an element itself paints behind its text, if that hides what is below. */
export function ownGround(style: CSSStyleDeclaration): Paint[] | 'image' | undefined {
  if (style.backgroundClip === 'text') return undefined
  const stops = stopsOf(style.backgroundImage)
  if (stops.length > 0 && stops.every(stop => stop.alpha >= OPAQUE)) return stops
  const colour = paintOf(style.backgroundColor)
  if (colour.alpha >= OPAQUE) return [colour]
  return style.backgroundImage.startsWith('url') ? 'image' : undefined
}

/** The elements that show text, with how much. A field or an icon counts as one character. */
function textHolders(): Map<Element, number> {
  const holders = new Map<Element, number>()
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
  while (holders.size < MOST_TEXTS && walker.nextNode()) {
    const { parentElement, nodeValue } = walker.currentNode
    const characters = nodeValue?.trim().length ?? 0
    if (parentElement && characters > 0) holders.set(parentElement, (holders.get(parentElement) ?? 0) + characters)
  }
  const others = 'input:not([type="checkbox"], [type="radio"], [type="range"], [type="color"]), select, textarea, svg.lucide'
  for (const element of Array.from(document.querySelectorAll(others)).slice(0, MOST_TEXTS)) holders.set(element, 1)
  return holders
}

export const isDrawnText = (element: Element): boolean => element instanceof SVGTextContentElement

/** Good for one reading of the card: it remembers what it has found. */
function groundReader(): (element: Element | null) => Ground {
  const surfaces = tokenKeys(SURFACES)
  const grounds = new Map<Element, Ground>()
  return function groundOf(element): Ground {
    if (element === null) return 'theme'
    const known = grounds.get(element)
    if (known !== undefined) return known
    const paints = ownGround(getComputedStyle(element))
    let ground: Ground
    if (paints === undefined) ground = groundOf(element.parentElement)
    else if (paints === 'image') ground = 'unknown'
    else if (paints.every(paint => surfaces.has(paint.key))) ground = 'theme'
    else ground = paints.reduce((sum, paint) => sum + paint.luminance, 0) / paints.length
    grounds.set(element, ground)
    return ground
  }
}

/** Whether something black is drawn straight on the page, as the hands of a clock are. */
export function hasBlackShapes(root: Element): boolean {
  const groundOf = groundReader()
  const themes = tokenKeys([...SURFACES, ON_FILLS])
  const isBlack = (paint: Paint): boolean => paint.alpha >= OPAQUE && paint.luminance < BLACK && !themes.has(paint.key)
  const shapes = Array.from(root.querySelectorAll('div:empty, span:empty, line, path, polyline, circle')).slice(0, MOST_TEXTS)
  return shapes.some(shape => {
    const style = getComputedStyle(shape)
    const colour = shape instanceof SVGElement ? style.stroke : style.backgroundColor
    return style.position !== 'fixed' && isBlack(paintOf(colour)) && groundOf(shape.parentElement) === 'theme'
  })
}

export function readTexts(): Text[] {
  const groundOf = groundReader()
  const inks = tokenKeys(INKS)
  const onFills = tokenKeys([ON_FILLS])

  return Array.from(textHolders()).flatMap(([element, characters]) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return []
    const style = getComputedStyle(element)
    const ink = paintOf(isDrawnText(element) ? style.fill : style.color)
    // The host's own pair of a filled button and its label is right in either theme.
    if (ink.alpha < 0.2 || (onFills.has(ink.key) && !element.hasAttribute('data-ink'))) return []
    return [{ element, characters, ink: inks.has(ink.key) ? 'theme' : ink.luminance, ground: groundOf(element) }]
  })
}
