// What the reader last did in this frame. It goes with each call, and the page checks it against the browser's own record.
import type { Gesture } from '../../contract/bridge.ts'
import type { Post } from '../port.ts'

const CONTROLS =
  'button, a[href], input, select, textarea, label, summary, [role=button], [role=tab], [role=option], [role^=menuitem]'

/** Selecting text, scrolling and tabbing through a card are still only looking. */
const usesControl = ({ type, target }: Event): boolean =>
  type === 'input' || type === 'drop' || (type === 'click' && target instanceof Element && target.closest(CONTROLS) !== null)

export function watchGestures(post: Post): () => Gesture {
  let last: Gesture = 'none'

  function note(event: Event): void {
    if (!event.isTrusted) return
    const isRepeat = event instanceof KeyboardEvent ? event.repeat : event instanceof MouseEvent && event.detail > 1
    last = isRepeat ? 'repeat' : 'single'
    if (usesControl(event)) post({ type: 'acted' })
  }
  for (const type of ['pointerdown', 'mousedown', 'click', 'keydown', 'input', 'drop']) addEventListener(type, note, true)

  return () => last
}
