// Brings what the reader opens into the part of a tall frame that is on screen.
import type { Overlay } from './overlays.ts'

/** The host's composer floats over the foot of the chat, where a frame counts as visible and is not. */
const COMPOSER = 150

interface Band {
  readonly top: number
  readonly bottom: number
}

/** A sandboxed frame cannot read the page's scroll position, but it is told which part of an element is on screen. */
function visibleBand(): Promise<Band> {
  const probe = document.createElement('div')
  probe.dataset.live = ''
  probe.style.cssText = 'position: fixed; inset: 0; visibility: hidden'
  document.documentElement.append(probe)
  return new Promise(resolve => {
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect()
      probe.remove()
      const { top = 0, bottom = 0 } = entry?.intersectionRect ?? {}
      const isCut = bottom < document.documentElement.clientHeight - 1 && bottom - top > 3 * COMPOSER
      resolve({ top, bottom: isCut ? bottom - COMPOSER : bottom })
    })
    observer.observe(probe)
  })
}

const nextFrame = (): Promise<number> => new Promise(resolve => requestAnimationFrame(resolve))

/** An animation changes how an element is drawn without touching the inline style that React owns. */
function shift({ element, placement }: Overlay, band: Band): Animation | undefined {
  const height = document.documentElement.clientHeight
  const below = height - band.bottom
  const hold = (styles: Keyframe): Animation => element.animate([styles, styles], { fill: 'forwards' })
  if (placement === 'spanning') {
    // Its ground still reaches under a border, so a backdrop covers everything while its content keeps to the band.
    const borders = { borderTopWidth: `${band.top}px`, borderBottomWidth: `${below}px` }
    return hold({ ...borders, borderTopColor: 'transparent', borderBottomColor: 'transparent' })
  }
  if (placement === 'bottom') return hold({ marginBottom: `${below}px` })
  if (placement === 'centre') return hold({ marginTop: `${(band.top - below) / 2}px` })
  // One that is placed in the band already was placed there by the card, at the pointer.
  return element.offsetTop < band.top ? hold({ marginTop: `${band.top}px` }) : undefined
}

/** Returns the function to call with the open overlays after each measurement. `settled`: the frame has the height that was asked for. */
export function createInView(): (open: readonly Overlay[], settled: boolean) => void {
  const shifts = new Map<HTMLElement, Animation | undefined>()
  let hasActed = false
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (hasActed = true), { capture: true, once: true })

  async function place(overlay: Overlay): Promise<void> {
    const { element, placement } = overlay
    if (placement === 'anchored') {
      // Its library places it just after it appears.
      await nextFrame()
      await nextFrame()
      // It must stay by its trigger, so the page scrolls instead. A tooltip is not worth that.
      if (element.querySelector('[role="tooltip"]') === null) element.scrollIntoView({ block: 'nearest' })
      return
    }
    const band = await visibleBand()
    const isPartial = band.bottom - band.top < document.documentElement.clientHeight - 1
    const hasRoom = band.bottom - band.top > 2 * COMPOSER
    if (shifts.has(element) && isPartial && hasRoom) shifts.set(element, shift(overlay, band))
  }

  return (open, settled) => {
    for (const [element, animation] of shifts) {
      if (open.some(overlay => overlay.element === element)) continue
      animation?.cancel()
      shifts.delete(element)
    }
    if (!settled) return
    for (const overlay of open) {
      if (shifts.has(overlay.element)) continue
      shifts.set(overlay.element, undefined)
      // What is there before the reader does anything, such as a fixed header, is part of the card's design.
      if (hasActed) void place(overlay)
    }
  }
}
