// Whether what a card does now follows from the reader's doing, or only from its code being loaded.
import type { Post } from '../port.ts'

export interface Reader {
  /** A card's own claim: it orders work, and grants nothing. */
  readonly prompted: () => boolean
  /** Until `work` settles, what happens is the doing of a new program. */
  readonly loading: <A>(work: () => Promise<A>) => Promise<A>
}

export function watchReader(post: Post): Reader {
  let touched = false
  let loading = false

  function touch(event: Event): void {
    if (!event.isTrusted || touched) return
    touched = true
    post({ type: 'touched' })
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'input', 'drop']) addEventListener(type, touch, true)

  addEventListener('keydown', event => {
    if (event.key === 'Escape' && !event.defaultPrevented && !event.isComposing) post({ type: 'escape' })
  })

  return {
    prompted: () => touched && (!loading || (window.event?.isTrusted === true && window.event instanceof UIEvent)),
    async loading(work) {
      loading = true
      try {
        return await work()
      } finally {
        loading = false
      }
    },
  }
}
