// OVERLAP: siblings that cover each other.
import { ownGround } from '../../frame/looks/texts.ts'
import { type Hit, type Probe, px, worstOfEach } from './hit.ts'
import {
  CONTROLS,
  hasArea,
  hasFill,
  heightOf,
  intersect,
  isFloating,
  type Rect,
  type Scene,
  stackAt,
  selfAndAncestors,
  widthOf,
} from './scene.ts'

/** Joined buttons share a border, and glyphs have side bearings. */
const TOLERANCE = 3
const LAYERS = 'dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]'

const FIXES: Readonly<Record<string, string>> = {
  label: 'Show fewer labels, shorten them, or give them more room.',
  position: 'Lay them out in flow (flex with a gap), or keep room for the one that is positioned.',
}

interface Piece {
  readonly element: Element
  readonly rect: Rect
  readonly kind: 'text' | 'control' | 'box'
}

/** A line's box is taller than its letters. */
function letters({ left, right, top, bottom }: Rect): Rect {
  const spare = (bottom - top) * 0.22
  return { left, right, top: top + spare, bottom: bottom - spare }
}

/** The box of a turned label of a chart is much larger than its letters. */
function isUpright(element: Element): boolean {
  const matrix = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null
  return !matrix || (Math.abs(matrix.b) < 0.01 && !element.querySelector('textPath'))
}

function piecesOf({ texts, elements, style, shown }: Scene): Piece[] {
  const isFaint = (element: Element): boolean => selfAndAncestors(element).some(at => Number(style(at).opacity) < 0.3)
  const written = texts
    .filter(({ element, text }) => isUpright(element) && /[\p{L}\p{N}]/u.test(text) && !isFaint(element))
    .flatMap(({ element, lines }) => lines.map((line): Piece => ({ element, rect: letters(line), kind: 'text' })))
  const solid = elements.flatMap((element): Piece[] => {
    if (style(element).display === 'inline' || isFaint(element)) return []
    if (element.matches(CONTROLS)) return [{ element, rect: shown(element), kind: 'control' }]
    return ownGround(style(element)) ? [{ element, rect: shown(element), kind: 'box' }] : []
  })
  return [...written, ...solid].sort((a, b) => a.rect.top - b.rect.top)
}

/** Meant to lie over other things: a dialog, a menu, a bar that stays in view, or a veil over all of its parent. */
function isLayer({ style, rect }: Scene, element: Element): boolean {
  const own = style(element)
  if (element.matches(LAYERS) || own.position === 'fixed' || own.position === 'sticky') return true
  const parent = element instanceof HTMLElement && isFloating(own) && hasFill(own) ? element.offsetParent : null
  return (
    parent !== null && widthOf(rect(element)) * heightOf(rect(element)) > 0.9 * widthOf(rect(parent)) * heightOf(rect(parent))
  )
}

/** The two siblings that hold the pieces, in document order, unless the overlap is harmless or meant. */
function offenders(scene: Scene, a: Piece, b: Piece, shared: Rect): Element[] | undefined {
  if (a.element.contains(b.element) || b.element.contains(a.element)) return undefined
  const branches = [a, b].map((piece, index) =>
    selfAndAncestors(piece.element).filter(at => !at.contains([b, a][index]!.element)),
  )
  const parts = branches.flat()
  if (parts.some(part => isLayer(scene, part))) return undefined
  const siblings = branches.map(branch => branch.at(-1)!)
  if (siblings[0]!.compareDocumentPosition(siblings[1]!) & Node.DOCUMENT_POSITION_PRECEDING) siblings.reverse()

  const [text, other] = a.kind === 'text' ? [a, b] : [b, a]
  // The same words twice are a shadow, or the fill of a rating.
  if (other.kind === 'text') return text.element.textContent === other.element.textContent ? undefined : siblings
  if (text.kind === 'text') {
    const stack = stackAt(shared)
    const [above, below] = [stack.indexOf(other.element), stack.indexOf(text.element)]
    return above >= 0 && below > above && ownGround(scene.style(other.element)) ? siblings : undefined
  }
  // Boxes that were placed, such as a badge or a thumb, are where their author wants them. So is a stack of avatars.
  if (parts.some(part => isFloating(scene.style(part)))) return undefined
  const isRound = ({ element }: Piece): boolean => /%|e\+|\d{3}/.test(scene.style(element).borderTopLeftRadius)
  return (a.kind === 'control' && b.kind === 'control' && !isRound(a)) || isSpill(scene, a, b) ? siblings : undefined
}

/** Two surfaces side by side, one of which has outgrown its cell. */
function isSpill({ style }: Scene, a: Piece, b: Piece): boolean {
  const isNudged = ({ element }: Piece): boolean => {
    const { margin, transform, translate, scale, rotate, gridArea } = style(element)
    return margin.includes('-') || [transform, translate, scale, rotate].some(value => value !== 'none') || /^\d/.test(gridArea)
  }
  return a.element.parentElement === b.element.parentElement && !isNudged(a) && !isNudged(b)
}

export const overlap: Probe = scene => {
  const pieces = piecesOf(scene)
  const hits: Hit[] = []
  for (const [index, a] of pieces.entries()) {
    for (let next = index + 1; next < pieces.length && pieces[next]!.rect.top < a.rect.bottom; next++) {
      const b = pieces[next]!
      const shared = intersect(a.rect, b.rect)
      const [earlier, element] = (hasArea(shared, TOLERANCE) && offenders(scene, a, b, shared)) || []
      if (!earlier || !element) continue
      const [one, other] = [scene.rect(earlier), scene.rect(element)]
      const isBeside =
        widthOf(intersect(one, other)) < heightOf(intersect(one, other)) || Math.abs(one.top - other.top) < TOLERANCE
      const offset = isBeside ? widthOf(shared) : heightOf(shared)
      const isDrawn = a.element instanceof SVGElement && b.element instanceof SVGElement
      const isPlaced = isFloating(scene.style(element)) || isFloating(scene.style(earlier))
      const term = isDrawn ? 'label' : isPlaced ? 'position' : isBeside ? 'width' : 'height'
      hits.push({
        rule: 'OVERLAP',
        element,
        edge: isBeside ? 'left' : 'top',
        term,
        offset,
        message: `It and the <${earlier.localName}> before it cover each other by ${px(offset)}.`,
        fix: FIXES[term] ?? 'Remove the fixed size or negative margin, or let the content wrap or truncate.',
        rect: shared,
      })
    }
  }
  return worstOfEach(hits)
}
