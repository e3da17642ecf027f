// CONTRAST: text that is too close to its ground, by computed colours and WCAG's ratio.
import { contrast as ratioOf, luminanceOf, type Paint, paintOf, stopsOf } from '../../frame/looks/colour.ts'
import type { Hit } from './hit.ts'
import { hasArea, hasFill, intersect, isFloating, pixels, type Rect, type Scene, stackAt, selfAndAncestors } from './scene.ts'

type Rgb = readonly number[]

const NEEDED = { body: 4.5, large: 3 }
/** Just over what the ledger's gate allows, so a fixed finding that comes back always fails it. */
const MIN_SHORTFALL = 0.06
const HOST_INKS = ['label-tertiary', 'label-primary-foreground', 'state-business-primary', 'state-error-primary']
const SHAPES = 'svg :is(rect, circle, ellipse, path, polygon, image)'
const PICTURES = 'img, canvas, video, image'
const VALUED = 'input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file]), textarea, select'

const rgbOf = (paint: Paint): Rgb => paint.key.split(',').map(Number)
const mix = (top: Rgb, below: Rgb, share: number): Rgb =>
  top.map((channel, index) => channel * share + below[index]! * (1 - share))
const hex = (colour: Rgb): string => `#${colour.map(channel => Math.round(channel).toString(16).padStart(2, '0')).join('')}`

interface Reading {
  readonly ink: Rgb
  readonly ground: Rgb
  readonly ratio: number
}

/** Each colour that the element may have put behind a text, over `below`. Undefined for a picture. */
function paintOver(element: Element, style: CSSStyleDeclaration, below: readonly Rgb[], opacity: number): Rgb[] | undefined {
  if (element.matches(PICTURES) || style.backgroundImage.includes('url(')) return undefined
  const lay = (paint: Paint, grounds: readonly Rgb[], share = 1): Rgb[] =>
    grounds.map(ground => mix(rgbOf(paint), ground, paint.alpha * share * opacity))
  if (element.matches(SHAPES))
    return style.fill.includes('url(') ? undefined : lay(paintOf(style.fill), below, Number(style.fillOpacity))
  const filled = lay(paintOf(style.backgroundColor), below)
  const stops = stopsOf(style.backgroundImage)
  return stops.length > 0 ? stops.flatMap(stop => lay(stop, filled)).slice(0, 32) : filled
}

/** What lies behind the text, the lowest first. Undefined when that cannot be told. */
function layersBehind(
  { style, rect }: Scene,
  element: Element,
  line: Rect,
  backdrops: readonly Element[],
): Element[] | undefined {
  const ancestors = [...selfAndAncestors(element), document.body, document.documentElement]
  const hasPaintedPseudo = (at: Element): boolean =>
    ['::before', '::after'].some(pseudo => {
      const own = getComputedStyle(at, pseudo)
      return own.content !== 'none' && isFloating(own) && hasFill(own) && pixels(own.height) > line.bottom - line.top
    })
  if (ancestors.some(at => style(at).position !== 'static' && hasPaintedPseudo(at))) return undefined
  if (!backdrops.some(other => !other.contains(element) && hasArea(intersect(rect(other), line)))) return ancestors.reverse()
  const stack = stackAt(line)
  const own = stack.findIndex(at => at.contains(element))
  if (own < 0) return undefined
  return [...new Set([...stack.slice(own), ...ancestors])].sort((a, b) => Number(b.contains(a)) - Number(a.contains(b))).reverse()
}

/** Over a gradient, the best of its stops: where on it the text lies is not known. */
function read(scene: Scene, element: Element, paint: Paint, layers: readonly Element[]): Reading | undefined {
  const opacityOf = (at: Element): number =>
    selfAndAncestors(at).reduce((all, each) => all * Number(scene.style(each).opacity), 1)
  const page = [rgbOf(paintOf(scene.style(document.documentElement).getPropertyValue('--dsw-alias-bg-base')))]
  let grounds: readonly Rgb[] | undefined = page
  for (const layer of layers) {
    const style = scene.style(layer)
    const isOpaque = paintOf(style.backgroundColor).alpha === 1 && opacityOf(layer) === 1
    if (style.backgroundClip !== 'text' && (grounds || isOpaque))
      grounds = paintOver(layer, style, grounds ?? page, opacityOf(layer))
  }
  const readings = grounds?.map(ground => {
    const ink = mix(rgbOf(paint), ground, paint.alpha * opacityOf(element))
    return { ink, ground, ratio: ratioOf(luminanceOf(ink), luminanceOf(ground)) }
  })
  return readings?.reduce((best, next) => (next.ratio > best.ratio ? next : best))
}

/** `unjudged` counts the texts whose ink or ground is no plain colour. */
export function contrast(scene: Scene): { hits: Hit[]; unjudged: number } {
  const { style } = scene
  const backdrops = [
    ...scene.elements.filter(
      at => at.matches(PICTURES) || (hasFill(style(at)) && selfAndAncestors(at).some(up => isFloating(style(up)))),
    ),
    ...document.querySelectorAll(SHAPES),
  ]
  const fields = scene.elements.filter(element => element.matches(VALUED) && (element as HTMLInputElement).value !== '')
  const texts = [
    ...scene.texts.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)).map(({ element, lines }) => ({ element, line: lines[0]! })),
    ...fields.map(element => ({ element, line: scene.shown(element) })),
  ].filter(({ element }) => !element.closest(':disabled, [aria-disabled=true], [inert]'))

  let unjudged = 0
  const hits = texts.flatMap(({ element, line }): Hit[] => {
    const own = style(element)
    const paint = paintOf(element instanceof SVGElement ? own.fill : own.webkitTextFillColor)
    const layers = paint.alpha > 0 && own.textShadow === 'none' ? layersBehind(scene, element, line, backdrops) : undefined
    const reading = layers && read(scene, element, paint, layers)
    if (!reading) {
      unjudged++
      return []
    }
    const size = pixels(own.fontSize)
    const isLarge = size >= 24 || (size >= 18.66 && Number(own.fontWeight) >= 700)
    // dsh sets its own small text in these, and a card should look like dsh.
    const isHostColour = HOST_INKS.some(name => paintOf(own.getPropertyValue(`--dsw-alias-${name}`)).key === paint.key)
    const needed = isLarge || isHostColour ? NEEDED.large : NEEDED.body
    const { ink, ground, ratio } = reading
    if (needed - ratio < MIN_SHORTFALL) return []
    const message = `The text is ${hex(ink)} on ${hex(ground)}: ${ratio.toFixed(2)}:1, where it needs ${needed}:1.`
    const fix = "Use the theme's pairs: text-label or text-muted on bg-page or bg-layer, text-on-accent on bg-accent."
    return [
      {
        rule: 'CONTRAST',
        element,
        edge: 'none',
        term: `color ${hex(rgbOf(paint))}`,
        offset: needed - ratio,
        message,
        fix,
        rect: line,
      },
    ]
  })
  return { hits, unjudged }
}
