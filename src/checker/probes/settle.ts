// Finds the elements that still move, by comparing samples of the layout. The probes leave those out.

const SAMPLE_EVERY_MS = 40
const QUIET_SAMPLES = 4
/** Counted in samples and not in time, so that a busy machine does not cut the wait short. */
const MOST_SAMPLES = 40

type Sample = Map<Element, string>

function sample(): Sample {
  return new Map(
    Array.from(document.querySelectorAll('html, body *:not(svg *), svg text'), element => {
      const { x, y, width, height } = element.getBoundingClientRect()
      return [element, [x, y, width, height, (element as HTMLElement).style?.opacity].join()]
    }),
  )
}

const movedBetween = (before: Sample, after: Sample): Element[] =>
  Array.from(after.keys()).filter(element => after.get(element) !== before.get(element))

const nextSample = (): Promise<unknown> => new Promise(resolve => setTimeout(resolve, SAMPLE_EVERY_MS))

/** Skips each animation to its end, and holds an endless one at its start. */
function sampleWithoutAnimations(): Sample {
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0) animation.finish()
    else Object.assign(animation, { currentTime: 0 }).pause()
  }
  return sample()
}

/** Stops the card's animations and waits for its layout to rest. Resolves with the elements that never did. */
export async function settle(): Promise<Set<Element>> {
  let before = sampleWithoutAnimations()
  let quiet = 0
  const recent: Element[][] = []
  await document.fonts.ready
  while (recent.length < MOST_SAMPLES && quiet < QUIET_SAMPLES) {
    await nextSample()
    const after = sampleWithoutAnimations()
    const moved = movedBetween(before, after)
    quiet = moved.length === 0 && after.size === before.size ? quiet + 1 : 0
    recent.push(moved)
    before = after
  }
  return new Set(recent.slice(-QUIET_SAMPLES).flat())
}

/** The elements that move now. It leaves the card as it is, so it can run in the reader's own. */
export async function movingElements(): Promise<Set<Element>> {
  if (document.hidden) return new Set()
  const before = sample()
  await nextSample()
  return new Set(movedBetween(before, sample()))
}
