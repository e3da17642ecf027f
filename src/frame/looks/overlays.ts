// Menus, dialogs and toasts are out of the flow, so the content's height leaves them out. This finds them and the room they need.
import { FIT_VIEWPORT } from '../../contract/styles.ts'
import { writtenValue } from './height.ts'

/** Radix and Headless UI place these beside their trigger, and flip or squeeze them when the frame is short. */
export const ANCHORED = '[data-radix-popper-content-wrapper], [data-anchor]'
export const GAP = 12
/** A list that scrolls by itself gets no more room than this. */
const LONGEST_LIST = 360
export const USUAL_TRIGGER = 40
const MOST_UNREAD = 10_000

/** `spanning` runs from the top of the frame to its bottom, as a backdrop or a drawer does. `between` is held off both edges, as a `<dialog>` is. */
export type Placement = 'anchored' | 'spanning' | 'between' | 'top' | 'centre' | 'bottom'

export interface Overlay {
  readonly element: HTMLElement
  readonly placement: Placement
}

export interface OpenOverlay extends Overlay {
  /** The height of frame that it needs. */
  readonly room: number
}

const frame = (): HTMLElement => document.documentElement
const spans = (element: HTMLElement, parent = frame()): boolean => Math.abs(element.offsetHeight - parent.clientHeight) <= 1
const childrenOf = (element: Element): HTMLElement[] => Array.from(element.children).filter(child => child instanceof HTMLElement)

/** A fixed element's `top` and `bottom` as they were written. Firefox gives only pixels, so there they are told from where it is. */
export function insetsOf(element: HTMLElement): { top: string; bottom: string } {
  const [writtenTop, writtenBottom] = [writtenValue(element, 'top'), writtenValue(element, 'bottom')]
  if (writtenTop && writtenBottom) return { top: writtenTop, bottom: writtenBottom }
  const { top, bottom } = getComputedStyle(element)
  const [above, below] = [Number.parseFloat(top), Number.parseFloat(bottom)]
  if (Math.abs(above - frame().clientHeight / 2) <= 1) return { top: '50%', bottom: 'auto' }
  if (above === below) return { top, bottom }
  return below >= 0 && below < above && below <= 4 * USUAL_TRIGGER ? { top: 'auto', bottom } : { top, bottom: 'auto' }
}

/** The `0.2` of `20%`, and 0 for any other length. */
export const shareOf = (length: string): number => Number(/([\d.]+)%/.exec(length)?.[1] ?? 0) / 100

/** The share of the window that stays empty above an overlay with this `top`. One at 50% is taken to centre itself. */
export const shareAbove = (top: string): number => (shareOf(top) < 0.5 ? shareOf(top) : 0)

function placementOf(element: HTMLElement): Placement {
  if (element.matches(ANCHORED)) return 'anchored'
  const { top, bottom } = insetsOf(element)
  if (top.includes('%') && bottom === 'auto') return 'centre'
  // A backdrop's padding alone can be higher than a short frame.
  const isStretched = top === '0px' && bottom === '0px' && writtenValue(element, 'height') === 'auto'
  if (isStretched || (spans(element) && element.offsetTop <= 0)) return 'spanning'
  if (top === 'auto') return 'bottom'
  return bottom === 'auto' ? 'top' : 'between'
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
function roomWithin(element: HTMLElement, parent?: HTMLElement): number {
  if (!spans(element, parent)) return naturalHeight(element, FIT_VIEWPORT) + 4 * GAP
  if (element.offsetWidth < frame().clientWidth - 4 * GAP) return element.textContent === '' ? 0 : FIT_VIEWPORT
  const parts = childrenOf(element).filter(child => child.offsetHeight > 0)
  return Math.max(
    0,
    ...parts.map(part => roomWithin(part, element)),
    element.scrollHeight > element.clientHeight + 1 ? element.scrollHeight : 0,
  )
}

function roomFor({ element, placement }: Overlay): number {
  if (placement === 'anchored') return roomBesideTrigger(element)
  if (placement === 'spanning') return roomWithin(element)
  const height = naturalHeight(element, FIT_VIEWPORT)
  if (height === 0) return 0
  if (placement === 'between' && writtenValue(element, 'height') === 'auto') return FIT_VIEWPORT
  if (placement === 'between') return height + 4 * GAP
  if (placement === 'centre') return (height + 4 * GAP) / (1 - shareAbove(insetsOf(element).top))
  return height + Math.max(0, Number.parseFloat(getComputedStyle(element)[placement])) + GAP
}

export interface Overlays {
  /** These have been added or restyled. */
  consider(elements: Iterable<Element>): void
  /** The overlays that are open, and the frame height that shows them all. */
  survey(content: number): { open: OpenOverlay[]; room: number }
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
      const open: OpenOverlay[] = []
      for (const [element, before] of rooms) {
        if (!floats(element)) {
          rooms.delete(element)
          continue
        }
        const overlay = { element, placement: placementOf(element) }
        const room = isShown(overlay) ? roomFor(overlay) : 0
        rooms.set(element, room === 0 ? 0 : Math.max(room, before))
        if (room > 0) open.push({ ...overlay, room: Math.max(room, before) })
      }
      return { open, room: Math.ceil(Math.min(Math.max(0, ...rooms.values()), content + 2 * FIT_VIEWPORT)) }
    },
  }
}
