// Whether what a card does now follows from the reader's doing, or only from its code being loaded.
// A card could fake any of this, so it orders and labels work, and grants nothing.
import type { Cause } from '../../contract/calls/state.ts'
import type { Post } from '../port.ts'
import { type Causes, trackCauses } from './cause.ts'

export interface Reader {
  readonly cause: () => Cause
  readonly resetCause: Causes['reset']
  /** Wrap what receives a call's answer in it, so that the code after `await` has the cause of the code before. */
  readonly bind: Causes['bind']
  /** The card is still streaming, and the reader did not cause this. The whole card may do it differently. */
  readonly isRehearsal: () => boolean
  readonly isLoading: () => boolean
  /** Until `work` settles, what happens is the doing of a new program. */
  readonly load: <A>(complete: boolean, work: () => Promise<A>) => Promise<A>
}

export function watchReader(post: Post): Reader {
  const causes = trackCauses()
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
    cause: () => (prompted() ? causes.current() : 'card'),
    resetCause: causes.reset,
    bind: causes.bind,
    isRehearsal: () => streaming && !prompted(),
    isLoading: () => loading,
    async load(complete, work) {
      streaming = !complete
      loading = true
      causes.reset()
      try {
        return await work()
      } finally {
        loading = false
      }
    },
  }
}
