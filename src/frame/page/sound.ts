// Tells the page while the card makes a sound, so that it keeps the frame when the card scrolls away.
import type { Post } from '../port.ts'

export function reportSound(post: Post): void {
  const playing = new Set<object>()
  function mark(source: object, audible: boolean): void {
    const before = playing.size > 0
    if (audible) playing.add(source)
    else playing.delete(source)
    if (before !== playing.size > 0) post({ type: 'sound', playing: !before })
  }

  const onMedia = ({ target }: Event): void => {
    if (target instanceof HTMLMediaElement) mark(target, !target.paused && !target.ended)
  }
  const watchMedia = (target: EventTarget): void => {
    for (const type of ['play', 'pause', 'ended', 'emptied']) target.addEventListener(type, onMedia, true)
  }
  watchMedia(window)
  // `new Audio()` is in no document, so its events do not reach the window.
  const { play } = HTMLMediaElement.prototype
  HTMLMediaElement.prototype.play = function () {
    watchMedia(this)
    return play.call(this)
  }

  window.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options)
      this.addEventListener('statechange', () => mark(this, this.state === 'running'))
    }
  }
}
