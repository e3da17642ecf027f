// Works out the height that the frame should have under the `fit` layout, and reports it when it changes.
import type { Band } from '../../contract/bridge.ts'
import { createEchoGuard } from './echo.ts'
import { contentHeight } from './height.ts'
import { createInView } from './inView.ts'
import { createOverlays } from './overlays.ts'
import { frameHeight } from './viewport.ts'

/** A hidden frame has no width, and one that is shown off screen is not told. */
const RETRY_MS = 250

export interface Fit {
  /** These have been added or restyled. */
  consider(elements: Iterable<Element>): void
  measure(): void
  resized(): void
  setView(view: Band): void
  /** The layout has changed: the next height is reported even if it is the last one again. */
  reset(): void
}

export function createFit(root: HTMLElement, onHeight: (pixels: number) => void, remeasure: () => void): Fit {
  const html = document.documentElement
  const overlays = createOverlays()
  const inView = createInView()
  const guard = createEchoGuard(remeasure)
  let reported: number | undefined
  let retry: ReturnType<typeof setTimeout> | undefined

  return {
    consider: overlays.consider,
    measure() {
      clearTimeout(retry)
      if (html.clientWidth === 0) {
        retry = setTimeout(remeasure, RETRY_MS)
        return
      }
      const content = guard.follow(contentHeight(root))
      const { open, room } = overlays.survey(content)
      const sidewaysScrollbar = frameHeight() - html.clientHeight
      const height = Math.max(content, room) + sidewaysScrollbar
      html.toggleAttribute('data-scrolls', guard.isPinned())
      inView.update(open, Math.abs(frameHeight() - height) <= 1)
      if (height !== reported) onHeight(height)
      reported = height
    },
    resized: guard.resized,
    setView: inView.setView,
    reset() {
      reported = undefined
      inView.update([], false)
    },
  }
}
