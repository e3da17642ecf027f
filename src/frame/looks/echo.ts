// Stops a card that grows because its frame did, by some way that viewport.ts does not reach, such as a rule inserted by script.
import { FIT_VIEWPORT } from '../../contract/styles.ts'

/** Growths in a row, each straight after a resize and no smaller than the last, that raise suspicion. */
const ECHOES = 6
const ECHO_MS = 150
/** How long each of the two trials lasts. */
const TRIAL_MS = 400

export interface EchoGuard {
  /** The height to ask for, given the content's. */
  follow(content: number): number
  resized(): void
  /** The frame has stopped following, so the card scrolls in it. */
  isPinned(): boolean
}

/**
 * An animation or a stream can look like an echo, so there are two trials. First the frame is held still: an echo stops too.
 * Then it is set to one viewport: an echo follows it there.
 */
export function createEchoGuard(remeasure: () => void): EchoGuard {
  let state: 'following' | 'held' | 'moved' | 'pinned' = 'following'
  let content = 0
  let asked = 0
  let step = 0
  let echoes = 0
  let resizedAt = -Infinity

  function trial(next: 'held' | 'moved'): void {
    state = next
    const before = content
    setTimeout(() => {
      const changed = content !== before
      if (next === 'held' && !changed) trial('moved')
      else state = next === 'moved' && changed ? 'pinned' : 'following'
      echoes = 0
      remeasure()
    }, TRIAL_MS)
  }

  return {
    follow(height) {
      const growth = height - content
      content = height
      if (state === 'following' && growth !== 0) {
        echoes = growth > 0 && growth >= step - 1 && performance.now() - resizedAt < ECHO_MS ? echoes + 1 : 0
        step = growth
        if (echoes >= ECHOES) trial('held')
      }
      if (state !== 'held') asked = state === 'following' ? height : FIT_VIEWPORT
      return asked
    },
    resized() {
      resizedAt = performance.now()
    },
    isPinned: () => state === 'pinned',
  }
}
