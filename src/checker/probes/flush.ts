// FLUSH: text against an edge that the reader can see.
import { paintOf } from '../../frame/looks/colour.ts'
import { type Hit, type Probe, px, worstOfEach } from './hit.ts'
import {
  around,
  CONTROLS,
  hasBorder,
  hasFill,
  textRectsOf,
  isFloating,
  pixels,
  type Scene,
  selfAndAncestors,
  widthOf,
} from './scene.ts'

/** Text should be this far from an edge, and is reported at less than half of it. */
const MIN_GAP = 4
const SIDES = ['left', 'right'] as const

/** An inline card has no edge of its own: its text lines up with the chat's. A canvas ends at the panel's edge. */
function boundaryOf({ style, root }: Scene, element: Element, side: string): Element | undefined {
  const behind = (at: Element): string => {
    const below = selfAndAncestors(at.parentElement).find(parent => hasFill(style(parent)))
    return paintOf(below ? style(below).backgroundColor : style(at).getPropertyValue('--dsw-alias-bg-base')).key
  }
  const standsOut = (at: Element): boolean =>
    hasFill(style(at)) && (style(at).backgroundImage !== 'none' || paintOf(style(at).backgroundColor).key !== behind(at))
  const isRowPart = (at: Element): boolean => /^table-(row|header|footer)/.test(style(at).display) && side === 'right'
  const drawn = selfAndAncestors(element).find(
    at => style(at).display !== 'inline' && (hasBorder(style(at), side) || (standsOut(at) && !isRowPart(at))),
  )
  return drawn ?? (document.documentElement.dataset.layout === 'fill' ? root : undefined)
}

export const flush: Probe = scene => {
  const { style, rect } = scene
  const hits = scene.texts.flatMap(({ element, text, nodes, lines }) =>
    SIDES.flatMap((edge): Hit[] => {
      const boundary = element instanceof HTMLElement && /[\p{L}\p{N}]/u.test(text) && boundaryOf(scene, element, edge)
      if (!boundary) return []
      const between = selfAndAncestors(element).filter(at => boundary.contains(at))
      const ink = around(nodes.flatMap(textRectsOf))
      const isClipped = widthOf(around(lines)) < widthOf(ink) - 0.5
      if (isClipped || between.slice(0, -1).some(at => isFloating(style(at)))) return []
      const inner = (side: typeof edge): number =>
        (side === 'left' ? ink.left - rect(boundary).left : rect(boundary).right - ink.right) -
        pixels(style(boundary).getPropertyValue(`border-${side}-width`))
      const gap = inner(edge)
      // A short label fills its dot or cell. Text that spills from a control is CRUSHED, and from the card OVERFLOW.
      const isSnug = text.length <= 3 && SIDES.every(side => inner(side) < MIN_GAP)
      const belongsToAnotherProbe = gap < -1 && (element.closest(CONTROLS) !== null || ink.right > scene.width || ink.left < 0)
      if (gap >= MIN_GAP / 2 || isSnug || belongsToAnotherProbe || (edge === 'right' && gap > -1 && inner('left') < MIN_GAP / 2))
        return []
      const where = boundary === scene.root ? 'the panel' : `its <${boundary.localName}>`
      const spills = gap < -1
      return [
        {
          rule: 'FLUSH',
          element,
          edge,
          term: spills ? 'width' : 'padding',
          offset: MIN_GAP - gap,
          message: `The text ${spills ? `runs ${px(-gap)} over` : 'touches'} the ${edge} edge of ${where}.`,
          fix: spills ? 'Let the box grow, or let the text wrap or truncate.' : 'Give the box padding (px-3).',
          rect: ink,
        },
      ]
    }),
  )
  return worstOfEach(hits)
}
