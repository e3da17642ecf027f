// OVERFLOW: content that goes past the card's edge.
import { type Hit, type Probe, px, worstOfEach } from './hit.ts'
import {
  around,
  CONTROLS,
  textRectsOf,
  isFloating,
  isTransformed,
  MIN_OFFSET,
  type Rect,
  type Scene,
  selfAndAncestors,
} from './scene.ts'

const FIXES = {
  'flex-wrap': 'Let the row wrap (flex-wrap), or let its items shrink (min-w-0).',
  'grid-template-columns':
    'Use fewer columns in a narrow card (grid-cols-1 @[30rem]:grid-cols-3), or let the cells shrink (min-w-0).',
  'white-space': 'Let the text wrap, truncate it, or let it scroll (overflow-x-auto).',
  inset: 'Keep it inside the card, or clip its parent (overflow-hidden).',
  width: 'Give it a width that can shrink (w-full with max-w-*), or put it in a box that scrolls (overflow-x-auto).',
}

function termOf({ style }: Scene, element: Element, isText: boolean): keyof typeof FIXES {
  if (isText) return 'white-space'
  if (isFloating(style(element))) return 'inset'
  const { display, flexDirection } = style(element.parentElement!)
  if (element.parentElement!.childElementCount < 2) return 'width'
  if (display.endsWith('grid')) return 'grid-template-columns'
  return display.endsWith('flex') && flexDirection.startsWith('row') ? 'flex-wrap' : 'width'
}

/** Whether clipped content is lost by accident. Scrolling, an ellipsis and a track of slides all hide it on purpose. */
function isCutOff({ style }: Scene, element: Element): boolean {
  const line = selfAndAncestors(element).map(style)
  if (line.some(at => /auto|scroll/.test(at.overflowX) || at.textOverflow === 'ellipsis')) return false
  return !line.some(at => isTransformed(at) || isFloating(at) || at.animationName !== 'none')
}

export const overflow: Probe = scene => {
  const { width, style, rect, shown } = scene
  const past = (box: Rect, edge: 'left' | 'right'): number => (edge === 'left' ? -box.left : box.right - width)
  /** A drawer or a skip link that waits out of sight, where no scrolling leads. */
  const isOffscreenOnPurpose = (element: Element): boolean =>
    selfAndAncestors(element).some(at => {
      const { position } = style(at)
      return (position === 'fixed' && rect(at).left >= width - 1) || (position !== 'static' && rect(at).right <= 1)
    })

  const whole = (element: Element, seen: Rect, all: Rect): Rect =>
    past(all, 'right') > MIN_OFFSET && isCutOff(scene, element) ? all : seen
  const boxes = [
    ...scene.elements.map(element => ({
      element,
      box: element.matches(CONTROLS) ? whole(element, shown(element), rect(element)) : shown(element),
    })),
    ...scene.texts
      .filter(({ element }) => element instanceof HTMLElement)
      .map(({ element, lines, nodes }) => ({ element, box: whole(element, around(lines), around(nodes.flatMap(textRectsOf))) })),
  ]

  return (['left', 'right'] as const).flatMap(edge =>
    worstOfEach(
      boxes.flatMap(({ element: leaf, box }): Hit[] => {
        const offset = past(box, edge)
        if (offset <= MIN_OFFSET || isOffscreenOnPurpose(leaf)) return []
        const outermost = selfAndAncestors(leaf).findLast(at => past(rect(at), edge) > MIN_OFFSET)
        const element = outermost ?? leaf
        const term = termOf(scene, element, !outermost)
        const message = `It goes ${px(offset)} past the card's ${edge} edge.`
        return [{ rule: 'OVERFLOW', element, edge, term, offset, message, fix: FIXES[term], rect: outermost ? undefined : box }]
      }),
    ),
  )
}
