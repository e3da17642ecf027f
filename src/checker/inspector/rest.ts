// Waits for a running card to stop changing, without touching it.

/** Long enough for a class that was built at run time to get its CSS, and for a chart to start drawing. */
const QUIET_MS = 200
const LOOK_EVERY_MS = 40

const isAnimating = (): boolean =>
  document
    .getAnimations()
    .some(animation => animation.playState === 'running' && Number.isFinite(animation.effect?.getComputedTiming().endTime))

/** Resolves after a quiet stretch, or after `ms`. A hidden tab draws nothing and slows its timers, so it is not waited for. */
export async function rest(ms: number): Promise<void> {
  const until = performance.now() + ms
  let changedAt = performance.now()
  const observer = new MutationObserver(() => (changedAt = performance.now()))
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true })
  while (!document.hidden && performance.now() < until) {
    await new Promise(resolve => setTimeout(resolve, LOOK_EVERY_MS))
    if (isAnimating() || document.fonts.status === 'loading') changedAt = performance.now()
    if (performance.now() - changedAt >= QUIET_MS) break
  }
  observer.disconnect()
}
