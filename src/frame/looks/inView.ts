// Keeps open overlays in the part of the frame that the reader can see. The page says which part that is.
import type { Band } from '../../contract/bridge.ts'
import { post } from '../port.ts'
import { hasActed, recentInput } from '../scrolling/input.ts'
import { placeAnchored, ignoreReleaseOnOpening } from './anchored.ts'
import type { OpenOverlay } from './overlays.ts'
import { placeFixed } from './fixed.ts'
import type { Placed } from './placed.ts'

const NOTICES = 'dialog, [role="dialog"], [role="alertdialog"], [data-sonner-toaster]'

export interface InView {
  /** Call after each measurement. `settled`: the frame has the height that was asked for. */
  update(open: readonly OpenOverlay[], settled: boolean): void
  setView(view: Band): void
}

/** A header or a whole screen that is fixed is part of the card's design, and scrolls with the card. */
function isDesign({ element, placement }: OpenOverlay): boolean {
  if (placement === 'anchored' || element.matches(NOTICES) || element.querySelector(NOTICES)) return false
  return !hasActed() || element === document.querySelector('[data-stage] > :not(style)')
}

export function createInView(): InView {
  /** Every open overlay, with nothing for those that are left where they are. */
  const known = new Map<HTMLElement, Placed | undefined>()
  let current: readonly OpenOverlay[] = []
  let isSettled = false
  let isWatching = false
  let view: Band | undefined
  ignoreReleaseOnOpening()

  function place(): void {
    if (view && isSettled) for (const overlay of current) known.get(overlay.element)?.place(overlay, view)
  }

  return {
    update(open, settled) {
      current = open
      isSettled = settled
      for (const [element, placed] of known) {
        if (open.some(overlay => overlay.element === element)) continue
        placed?.release()
        known.delete(element)
      }
      for (const overlay of open) {
        if (known.has(overlay.element)) continue
        const start = overlay.placement === 'anchored' ? placeAnchored : placeFixed
        known.set(overlay.element, isDesign(overlay) ? undefined : start(overlay.element, recentInput() !== undefined))
      }
      if (isWatching !== Array.from(known.values()).some(Boolean)) {
        isWatching = !isWatching
        view = undefined
        post({ type: 'watchView', on: isWatching })
      }
      place()
    },
    setView(next) {
      view = next
      place()
    },
  }
}
