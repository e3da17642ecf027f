// Moves a frame about the page without reloading it, and keeps the frames whose place has left the page.
// `append` would reload an iframe. `moveBefore` keeps its scripts, timers and fields.

export interface Parking {
  /**
   * Moves `frame` into `container`, or with none out of sight. False if it cannot be kept: the browser has no `moveBefore`,
   * or the frame has been taken out of the page already.
   */
  readonly move: (frame: HTMLElement, container: HTMLElement | undefined) => boolean
  /** Notes the size of `frame` until `signal` aborts. It is parked at that size, so the card sees no resize. */
  readonly track: (frame: HTMLElement, signal: AbortSignal) => void
}

/** For a frame that is parked before it was ever laid out. */
const UNMEASURED = { width: 720, height: 480 }

export function createParking(until: AbortSignal): Parking {
  // Not `display: none`, which would drop the card's layout, and its scroll positions with that.
  const lot = Object.assign(document.createElement('div'), { inert: true, className: 'lui-parking' })
  lot.style.cssText = 'position:fixed;top:-100px;left:0;width:0;height:0;contain:strict;visibility:hidden'

  // Asking for a size while the host takes a chat apart would force a layout for each card.
  const sizes = new WeakMap<Element, DOMRectReadOnly>()
  const observer = new ResizeObserver(entries => {
    for (const { target, contentRect } of entries) if (contentRect.width > 0) sizes.set(target, contentRect)
  })
  until.addEventListener('abort', () => {
    observer.disconnect()
    lot.remove()
  })

  return {
    track(frame, signal) {
      observer.observe(frame)
      signal.addEventListener('abort', () => observer.unobserve(frame))
    },
    move(frame, container) {
      if (!('moveBefore' in Element.prototype) || !frame.isConnected || container?.isConnected === false) return false
      const size = container ? undefined : (sizes.get(frame) ?? UNMEASURED)
      frame.style.width = size ? `${size.width}px` : '100%'
      frame.style.height = size ? `${size.height}px` : '100%'
      const parent = container ?? (lot.isConnected ? lot : document.body.appendChild(lot))
      parent.moveBefore(frame, null)
      return true
    },
  }
}
