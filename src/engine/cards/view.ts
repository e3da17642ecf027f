// Which part of a frame the reader can see. A sandboxed frame cannot tell, and knows nothing of the composer that floats over it.
import type { Band, ToFrame } from '../../contract/bridge.ts'
import { nearestScroll } from '../../utils/scroll.ts'

/** Both hosts mark the box that holds the composer and all that is docked on it. */
const COMPOSER = '[data-composer-seat]'

export interface View {
  /** While `on`, the frame is sent its view whenever that changes. */
  readonly watch: (on: boolean) => void
  /** Scrolls the page as little as will show that part of the frame. */
  readonly reveal: (part: Band) => void
}

/** The boxes that the reader can scroll around `frame`, from the inside out. The page is the last. */
function scrollersAround(frame: Element): Element[] {
  const scrollers: Element[] = []
  for (let box = frame.parentElement; box && box !== document.body; box = box.parentElement)
    if (/auto|scroll/.test(getComputedStyle(box).overflowY)) scrollers.push(box)
  return [...scrollers, document.documentElement]
}

/** What `scroller` shows and the composer does not cover, in the window's coordinates. */
function clearPart(scroller: Element, frame: Element): Band {
  if (scroller === document.documentElement) return { top: 0, bottom: scroller.clientHeight }
  const { top, bottom } = scroller.getBoundingClientRect()
  const composer = scroller.querySelector(COMPOSER)
  const isCovered = composer?.checkVisibility() && !composer.contains(frame)
  return { top, bottom: composer && isCovered ? Math.min(bottom, composer.getBoundingClientRect().top) : bottom }
}

export function createView(frame: HTMLElement, post: (message: ToFrame) => void, signal: AbortSignal): View {
  let watching: AbortController | undefined
  let last: Band | undefined

  function send(): void {
    const parts = scrollersAround(frame).map(scroller => clearPart(scroller, frame))
    const origin = frame.getBoundingClientRect().top
    const top = Math.round(Math.max(...parts.map(part => part.top)) - origin)
    const bottom = Math.round(Math.min(...parts.map(part => part.bottom)) - origin)
    if (top !== last?.top || bottom !== last.bottom) post({ type: 'view', view: (last = { top, bottom }) })
  }

  return {
    watch(on) {
      watching?.abort()
      last = undefined
      if (!on) return
      watching = new AbortController()
      const until = AbortSignal.any([signal, watching.signal])
      for (const type of ['scroll', 'resize']) addEventListener(type, send, { capture: true, signal: until })
      const sizes = new ResizeObserver(send)
      for (const element of [frame, ...document.querySelectorAll(COMPOSER)]) sizes.observe(element)
      until.addEventListener('abort', () => sizes.disconnect())
    },
    reveal({ top, bottom }) {
      // A card can forge the request, so it counts only just after a click or a key.
      if (!navigator.userActivation.isActive) return
      for (const scroller of scrollersAround(frame)) {
        const origin = frame.getBoundingClientRect().top
        const clear = clearPart(scroller, frame)
        scroller.scrollBy({ top: nearestScroll([origin + top, origin + bottom], [clear.top, clear.bottom]), behavior: 'instant' })
      }
    },
  }
}
