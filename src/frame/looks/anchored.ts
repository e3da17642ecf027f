// Keeps a menu, a list, a popover or a tooltip in view. Its library knows only the edges of the frame.
import type { Band } from '../../contract/bridge.ts'
import { nearestScroll } from '../../utils/scroll.ts'
import { revealPart } from '../scrolling/chat.ts'
import { ANCHORED, USUAL_TRIGGER } from './overlays.ts'
import { capped, type Placed, styleHolder } from './placed.ts'

/** The pixels between a trigger and what it opens. */
const OFFSET = 4
/** A pointer that moves less than this between press and release has clicked, and not dragged. */
const CLICK_PIXELS = 10

/** The way for `wrapper` to be within `band` with no scrolling: to the other side of its trigger, or along it for a submenu. */
function moveInto(wrapper: HTMLElement, { top, bottom, height }: DOMRect, band: Band): Keyframe | undefined {
  const fits = (by: number): boolean => top + by >= band.top && bottom + by <= band.bottom
  const side = wrapper.firstElementChild?.getAttribute('data-side')
  const trigger = Number.parseFloat(wrapper.style.getPropertyValue('--radix-popper-anchor-height'))
  if (Number.isNaN(trigger)) return undefined
  const across = height + trigger + 2 * OFFSET
  const along = -nearestScroll([top, bottom], [band.top, band.bottom])
  const by = side === 'bottom' ? -across : side === 'top' ? across : along
  return Math.abs(by) <= across && fits(by) ? { translate: `0 ${by}px` } : undefined
}

/** `isAsked`: the reader has just opened it, so the chat may scroll to show it. */
export function placeAnchored(wrapper: HTMLElement, isAsked: boolean): Placed {
  const content = wrapper.matches('[data-anchor]') ? wrapper : ((wrapper.firstElementChild as HTMLElement | null) ?? wrapper)
  const holdPosition = styleHolder(wrapper)
  const holdHeight = styleHolder(content)
  const mayScroll = isAsked && wrapper.querySelector('[role="tooltip"]') === null
  let isCapped = false
  let revealed: string | undefined

  return {
    place(_, view) {
      const most = view.bottom - view.top - 2 * USUAL_TRIGGER
      isCapped ||= content.offsetHeight > most
      if (isCapped) holdHeight(capped(Math.max(most, USUAL_TRIGGER), 'none'))

      holdPosition()
      const rect = wrapper.getBoundingClientRect()
      const band = { top: Math.max(view.top, 0), bottom: Math.min(view.bottom, document.documentElement.clientHeight) }
      const isInView = rect.top >= view.top && rect.bottom <= view.bottom
      const move = isInView ? undefined : moveInto(wrapper, rect, band)
      holdPosition(move)

      // Once for each position that its library gives it, so that the reader can scroll away from it.
      const position = `${Math.round(rect.top)} ${Math.round(rect.bottom)}`
      const isLeft = revealed !== undefined && (rect.bottom < view.top - USUAL_TRIGGER || rect.top > view.bottom + USUAL_TRIGGER)
      if (mayScroll && !isInView && !move && !isLeft && position !== revealed) revealPart(rect)
      revealed = position
    },
    release() {
      holdPosition()
      holdHeight()
    },
  }
}

/**
 * Radix opens a menu on the press, and chooses the item under the pointer on the release. If the chat scrolls in between, an item
 * comes under a pointer that has not moved. Radix skips an event whose default is prevented.
 */
export function ignoreReleaseOnOpening(): void {
  const isInMenu = ({ target }: Event): boolean => target instanceof Element && target.closest(ANCHORED) !== null
  let press: PointerEvent | undefined
  addEventListener('pointerdown', event => (press = isInMenu(event) ? undefined : event), true)
  addEventListener(
    'pointerup',
    event => {
      const isStill = press && Math.hypot(event.screenX - press.screenX, event.screenY - press.screenY) < CLICK_PIXELS
      if (isStill && isInMenu(event)) event.preventDefault()
    },
    true,
  )
}
