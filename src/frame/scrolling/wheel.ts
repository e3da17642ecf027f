// A row of tabs or chips that hides its scroll bar is out of reach of a mouse with a plain wheel. There the wheel scrolls sideways.
import { boxesAround, canScroll } from './within.ts'

const LINE_PIXELS = 32

function isBarlessRow(box: Element): boolean {
  if (!(box instanceof HTMLElement) || !(canScroll(box, 'x', -1) || canScroll(box, 'x', 1))) return false
  const isBarless =
    getComputedStyle(box).scrollbarWidth === 'none' || getComputedStyle(box, '::-webkit-scrollbar').display === 'none'
  return isBarless && !canScroll(box, 'y', -1) && !canScroll(box, 'y', 1)
}

function onWheel(this: Element, event: Event): void {
  const { deltaX, deltaY, deltaMode, ctrlKey, defaultPrevented } = event as WheelEvent
  // At the row's end the wheel scrolls the chat again.
  if (deltaX !== 0 || ctrlKey || defaultPrevented || !canScroll(this, 'x', deltaY)) return
  event.preventDefault()
  this.scrollBy({ left: deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * LINE_PIXELS, behavior: 'instant' })
}

/** Only such a row gets a listener. One on the window would make the chat wait for a busy card at each turn of the wheel. */
export function turnWheelSideways(): void {
  addEventListener(
    'pointerover',
    ({ target }) => {
      if (target instanceof Element)
        [target, ...boxesAround(target)].find(isBarlessRow)?.addEventListener('wheel', onWheel, { passive: false })
    },
    true,
  )
}
