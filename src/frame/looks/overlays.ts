// Menus, dialogs and toasts are out of the flow, so the content's height leaves them out. This finds them and the room they need.
import { FIT_VIEWPORT } from '../../contract/styles.ts'
import { writtenValue } from './height.ts'

/** Radix and Headless UI place these beside their trigger, and flip or squeeze them when the frame is short. */
const ANCHORED = '[data-radix-popper-content-wrapper], [data-anchor]'
const GAP = 12
/** A list that scrolls by itself gets no more room than this. */
const LONGEST_LIST = 360
const USUAL_TRIGGER = 40
const MOST_UNREAD = 10_000

/** `spanning` runs from the top of the frame to its bottom, as a backdrop or a drawer does. */
export type Placement = 'anchored' | 'spanning' | 'top' | 'centre' | 'bottom'

export interface Overlay {
  readonly element: HTMLElement
  readonly placement: Placement
}

const frame = (): HTMLElement => document.documentElement
const spans = (element: HTMLElement): boolean => Math.abs(element.offsetHeight - frame().clientHeight) <= 1
const childrenOf = (element: Element): HTMLElement[] => Array.from(element.children).filter(child => child instanceof HTMLElement)

function placementOf(element: HTMLElement): Placement {
  if (element.matches(ANCHORED)) return 'anchored'
  const top = writtenValue(element, 'top') ?? '50%'
  if (top.includes('%')) return 'centre'
  if (spans(element) && element.offsetTop <= 0) return 'spanning'
  return top === 'auto' ? 'bottom' : 'top'
}

/** Closed overlays often stay in the DOM: hidden, transparent, or parked past an edge. Confetti and glows are no overlays. */
function isShown({ element, placement }: Overlay): boolean {
  const isMoving = element.getAnimations().some(animation => animation.playState === 'running')
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: !isMoving })) return false
  if (element.textContent === '' && getComputedStyle(element).pointerEvents === 'none') return false
  const { left, right, top, bottom } = element.getBoundingClientRect()
  const isParked =
    right <= 0 || left >= frame().clientWidth || bottom < 0 || (placement === 'bottom' && top > frame().clientHeight - 1)
  return isMoving || !isParked
}

/** The height that an element would have if nothing in it had to scroll, up to `most`. Toast stacks hold absolute children. */
function naturalHeight(element: HTMLElement, most: number): number {
  const scrollers = [element, ...element.querySelectorAll('*')].filter(
    inner => inner.scrollHeight > inner.clientHeight && /auto|scroll/.test(getComputedStyle(inner).overflowY),
  )
  const hidden = Math.max(0, ...scrollers.map(inner => inner.scrollHeight - inner.clientHeight))
  const spilling = getComputedStyle(element).overflowY === 'visible' ? childrenOf(element) : []
  const shown = Math.max(element.offsetHeight, ...spilling.map(child => child.offsetHeight))
  return Math.max(shown, Math.min(shown + hidden, most))
}

function roomBesideTrigger(element: HTMLElement): number {
  const { top, bottom } = element.getBoundingClientRect()
  const height = naturalHeight(element, LONGEST_LIST)
  const side = element.dataset.anchor ?? element.firstElementChild?.getAttribute('data-side') ?? ''
  if (!side.startsWith('top')) return Math.max(top, 0) + height + GAP
  if (top > GAP) return bottom
  const trigger = Number.parseFloat(element.style.getPropertyValue('--radix-popper-anchor-height')) || USUAL_TRIGGER
  return bottom + trigger + height + 3 * GAP
}

/** A backdrop needs nothing for itself, a drawer a whole viewport, and a dialog on a backdrop its own height. */
function roomWithin(element: HTMLElement): number {
  if (!spans(element)) return naturalHeight(element, FIT_VIEWPORT) + 4 * GAP
  if (element.offsetWidth < frame().clientWidth - 4 * GAP) return element.textContent === '' ? 0 : FIT_VIEWPORT
  const parts = childrenOf(element).filter(child => child.offsetHeight > 0)
  return Math.max(0, ...parts.map(roomWithin), element.scrollHeight > element.offsetHeight + 1 ? element.scrollHeight : 0)
}

function roomFor({ element, placement }: Overlay): number {
  if (placement === 'anchored') return roomBesideTrigger(element)
  if (placement === 'spanning') return roomWithin(element)
  const height = naturalHeight(element, FIT_VIEWPORT)
  if (height === 0) return 0
  if (placement === 'centre') return height + 4 * GAP
  return height + Math.max(0, Number.parseFloat(getComputedStyle(element)[placement])) + GAP
}

export interface Overlays {
  /** These have been added or restyled. */
  consider(elements: Iterable<Element>): void
  /** The overlays that are open, and the frame height that shows them all. */
  survey(content: number): { open: Overlay[]; room: number }
}

export function createOverlays(): Overlays {
  const unread = new Set<Element>()
  /** Room is kept while an overlay is open: it fits once it has the room, and would then seem not to need it. */
  const rooms = new Map<HTMLElement, number>()

  const floats = (element: Element): element is HTMLElement =>
    element instanceof HTMLElement &&
    element.isConnected &&
    (element.matches(ANCHORED) || (getComputedStyle(element).position === 'fixed' && element.offsetParent === null))

  return {
    consider(elements) {
      // A frame with no width is not surveyed, however long its card keeps changing.
      if (unread.size > MOST_UNREAD) for (const element of unread) if (!element.isConnected) unread.delete(element)
      for (const element of elements) if (element instanceof HTMLElement) unread.add(element)
    },
    survey(content) {
      for (const element of unread) if (floats(element) && !rooms.has(element)) rooms.set(element, 0)
      unread.clear()
      const open: Overlay[] = []
      for (const [element, before] of rooms) {
        if (!floats(element)) {
          rooms.delete(element)
          continue
        }
        const overlay = { element, placement: placementOf(element) }
        const room = isShown(overlay) ? roomFor(overlay) : 0
        rooms.set(element, room === 0 ? 0 : Math.max(room, before))
        if (room > 0) open.push(overlay)
      }
      return { open, room: Math.ceil(Math.min(Math.max(0, ...rooms.values()), content + 2 * FIT_VIEWPORT)) }
    },
  }
}
