// What to do about a freeze with no proved cause. The first time, all cards just start again. If it comes back, they would freeze
// for ever, so one card at a time is paused until it stays away. A paused card has not failed, and keeps its snapshot.
//
//   freeze → all restart;  freeze → A is paused;  freeze → it was not A, so A resumes and B is paused;  quiet → B stays paused

/** A freeze this soon after the last is taken for the same one. */
export const REPEAT_MS = 60_000

export interface Suspect {
  readonly pause: () => void
  readonly resume: () => void
}

/** Returns the function to call at each such freeze, with the cards that were running, the likeliest first. */
export function createElimination(): (suspects: readonly Suspect[]) => void {
  let lastFreeze = -Infinity
  let tried: Suspect[] = []

  return suspects => {
    const isRepeat = Date.now() - lastFreeze < REPEAT_MS
    lastFreeze = Date.now()
    if (!isRepeat) return void (tried = [])
    const paused = tried.at(-1)
    // The reader has started it again.
    if (paused && suspects.includes(paused)) return paused.pause()
    const next = suspects.find(suspect => !tried.includes(suspect))
    // Pausing no single card helped, so more than one hangs.
    if (!next) return suspects.forEach(suspect => suspect.pause())
    paused?.resume()
    next.pause()
    tried.push(next)
  }
}
