// Waits for a running card to stop changing, without touching it.

/** Long enough for a class that was built at run time to get its CSS. A pie of Recharts waits 400 ms before it starts to grow. */
const QUIET_MS = { usual: 200, chart: 600 } as const
/** On a busy machine an animation may get no frame in that time, so the quiet must also last this many frames. */
const QUIET_FRAMES = 3
/** A card that is scrolled out of sight gets no frames at all. One that has had none for this long is taken to be such. */
const NO_FRAMES_MS = 700
const LOOK_EVERY_MS = 40

/** A series of Recharts that has not started to grow has no shapes yet. */
const UNDRAWN_SERIES = ':is(.recharts-pie, .recharts-bar):not(:has(path, rect))'

const isAnimating = (): boolean =>
  document.querySelector(UNDRAWN_SERIES) !== null ||
  document
    .getAnimations()
    .some(animation => animation.playState === 'running' && Number.isFinite(animation.effect?.getComputedTiming().endTime))

/** Resolves after a quiet stretch, or after `ms`. A hidden tab draws nothing and slows its timers, so it is not waited for. */
export async function rest(ms: number): Promise<void> {
  const startedAt = performance.now()
  let changedAt = startedAt
  let frameAt = startedAt
  let quietFrames = 0

  function onChange(): void {
    changedAt = performance.now()
    quietFrames = 0
  }
  let frame = requestAnimationFrame(function onFrame() {
    frameAt = performance.now()
    quietFrames++
    frame = requestAnimationFrame(onFrame)
  })
  const observer = new MutationObserver(onChange)
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true })

  while (!document.hidden && performance.now() - startedAt < ms) {
    await new Promise(resolve => setTimeout(resolve, LOOK_EVERY_MS))
    if (isAnimating() || document.fonts.status === 'loading') onChange()
    const now = performance.now()
    const isQuiet = now - changedAt >= (document.querySelector('.recharts-wrapper') ? QUIET_MS.chart : QUIET_MS.usual)
    if (isQuiet && (quietFrames >= QUIET_FRAMES || now - frameAt > NO_FRAMES_MS)) break
  }
  observer.disconnect()
  cancelAnimationFrame(frame)
}
