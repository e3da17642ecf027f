// What the reader last did in this frame. It goes with each call, and the page checks it against the browser's own record.
import type { Gesture } from '../../contract/bridge.ts'

export function watchGestures(): () => Gesture {
  let last: Gesture = 'none'

  function note(event: Event): void {
    if (!event.isTrusted) return
    const isRepeat = event instanceof KeyboardEvent ? event.repeat : event instanceof MouseEvent && event.detail > 1
    last = isRepeat ? 'repeat' : 'single'
  }
  for (const type of ['pointerdown', 'mousedown', 'click', 'keydown', 'input', 'drop']) addEventListener(type, note, true)

  return () => last
}
