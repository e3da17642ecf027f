// Scrolling that stays inside the frame. The browser's own goes on through the frames around it, and moves the chat.
import { nearestScroll, type Span } from '../../utils/scroll.ts'

const AXES = {
  x: {
    start: 'left',
    end: 'right',
    overflow: 'overflowX',
    at: 'scrollLeft',
    edge: 'clientLeft',
    size: 'clientWidth',
    extent: 'scrollWidth',
  },
  y: {
    start: 'top',
    end: 'bottom',
    overflow: 'overflowY',
    at: 'scrollTop',
    edge: 'clientTop',
    size: 'clientHeight',
    extent: 'scrollHeight',
  },
} as const

export type Axis = keyof typeof AXES

const isFrame = (box: Element): boolean => box === document.documentElement

/** The elements that carry `element` along when they scroll, from the inside out. Nothing outside a fixed element does. */
export function boxesAround(element: Element): Element[] {
  const parent = element.parentElement
  const isFixed =
    element instanceof HTMLElement && element.offsetParent === null && getComputedStyle(element).position === 'fixed'
  return parent === null || isFixed ? [] : [parent, ...boxesAround(parent)]
}

/** The least and the most that `box` can be scrolled by, from where it is. */
function scrollRange(box: Element, axis: Axis): Span {
  const { overflow, at, size, extent } = AXES[axis]
  const style = getComputedStyle(box)
  if (!isFrame(box) && /visible|clip/.test(style[overflow])) return [0, 0]
  const length = box[extent] - box[size]
  // A box that is read from its far end, as with `flex-col-reverse`, counts down from zero.
  const isReversed =
    (axis === 'x' && style.direction === 'rtl') || style.flexDirection === (axis === 'x' ? 'row-reverse' : 'column-reverse')
  return isReversed ? [-length - box[at], -box[at]] : [-box[at], length - box[at]]
}

/** Whether a key or the wheel would move `box` that way. */
export function canScroll(box: Element, axis: Axis, direction: number): boolean {
  if (!isFrame(box) && !/auto|scroll/.test(getComputedStyle(box)[AXES[axis].overflow])) return false
  const [least, most] = scrollRange(box, axis)
  return direction < 0 ? least <= -1 : most >= 1
}

const pixels = (element: Element, property: string): number =>
  Number.parseFloat(getComputedStyle(element).getPropertyValue(property)) || 0

function distance(target: Span, port: Span, position: ScrollLogicalPosition): number {
  if (position === 'nearest') return nearestScroll(target, port)
  const [toStart, toEnd] = [target[0] - port[0], target[1] - port[1]]
  return { start: toStart, center: (toStart + toEnd) / 2, end: toEnd }[position]
}

/** `scrollIntoView`, for the boxes of this frame only. */
export function scrollWithinFrame(
  element: Element,
  { block = 'start', inline = 'nearest', behavior }: ScrollIntoViewOptions,
): void {
  if (element.getClientRects().length === 0) return
  const rect = element.getBoundingClientRect()
  const moved = { x: 0, y: 0 }

  function scrollFor(box: Element, axis: Axis, position: ScrollLogicalPosition): number {
    const [least, most] = scrollRange(box, axis)
    if (least === most) return 0
    const { start, end, edge, size } = AXES[axis]
    const origin = isFrame(box) ? 0 : box.getBoundingClientRect()[start] + box[edge]
    const port: Span = [
      origin + pixels(box, `scroll-padding-${start}`),
      origin + box[size] - pixels(box, `scroll-padding-${end}`),
    ]
    const target: Span = [
      rect[start] - moved[axis] - pixels(element, `scroll-margin-${start}`),
      rect[end] - moved[axis] + pixels(element, `scroll-margin-${end}`),
    ]
    const by = Math.max(least, Math.min(distance(target, port, position), most))
    moved[axis] += by
    return by
  }

  for (const box of boxesAround(element)) {
    const [left, top] = [scrollFor(box, 'x', inline), scrollFor(box, 'y', block)]
    if (left !== 0 || top !== 0) box.scrollBy({ left, top, behavior })
  }
}
