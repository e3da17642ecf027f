// What the two ways of placing an overlay, anchored.ts and fixed.ts, have in common.
import type { Band } from '../../contract/bridge.ts'
import type { OpenOverlay } from './overlays.ts'

/** One open overlay that is being kept in view. */
export interface Placed {
  /** `view` is the clear part of the reader's window, in the frame's coordinates. It can reach past the frame. */
  place(overlay: OpenOverlay, view: Band): void
  release(): void
}

/**
 * Returns the way to hold styles on `element`, or with none to let go. It is an animation, which changes how the element is drawn
 * without touching the inline style that React owns.
 */
export function styleHolder(element: Element): (styles?: Keyframe) => void {
  const effect = new KeyframeEffect(element, null, { fill: 'forwards' })
  const animation = new Animation(effect)
  animation.persist()
  return styles => {
    if (styles === undefined) return animation.cancel()
    effect.setKeyframes([styles, styles])
    if (animation.playState === 'idle') animation.finish()
  }
}

/** Styles that keep an element within `height`, and let the rest of it scroll. `own` is its own `max-height`. */
export const capped = (height: number, own: string): Keyframe => ({
  minHeight: '0px',
  maxHeight: /\d/.test(own) ? `min(${own}, ${height}px)` : `${height}px`,
  overflowY: 'auto',
})
