// Whether what a card does now follows from the reader's doing, or only from its code being loaded.
import type { Post } from '../port.ts'

export interface Reader {
  /** A card's own claim: it orders work, and grants nothing. */
  readonly prompted: () => boolean
  /** It is the unprompted doing of a prefix, which the whole card may do differently. */
  readonly isRehearsal: () => boolean
  readonly isLoading: () => boolean
  /** Until `work` settles, what happens is the doing of a new program. */
  readonly load: <A>(complete: boolean, work: () => Promise<A>) => Promise<A>
}

export function watchReader(post: Post): Reader {
  let touched = false
  let loading = false
  let streaming = true

  function touch(event: Event): void {
    if (!event.isTrusted) return
    touched = true
    post({ type: 'touched' })
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'input', 'drop']) addEventListener(type, touch, true)

  addEventListener('keydown', event => {
    if (event.key === 'Escape' && !event.defaultPrevented && !event.isComposing) post({ type: 'escape' })
  })

  const prompted = (): boolean => touched && (!loading || (window.event instanceof UIEvent && window.event.isTrusted))

  return {
    prompted,
    isRehearsal: () => streaming && !prompted(),
    isLoading: () => loading,
    async load(complete, work) {
      streaming = !complete
      loading = true
      try {
        return await work()
      } finally {
        loading = false
      }
    },
  }
}
