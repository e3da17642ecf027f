// Makes one run of a card like the next: the same chance, the same date, and a layout that has come to rest.

const START = Date.UTC(2025, 0, 15, 10, 30)
const LOOK_EVERY_MS = 40
const QUIET_LOOKS = 4
/** Counted in looks and not in time, so that a busy machine does not cut the wait short. */
const MOST_LOOKS = 40

/** Call before the card runs. The clock still ticks. */
export function steadyWorld(): void {
  let seed = 1
  Math.random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647
  for (let spent = 0; spent < 4; spent++) Math.random()
  const shift = START - Date.now()
  const { now } = Date
  Date.now = () => now() + shift
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, derived) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], derived),
  })
}

function endAnimations(): void {
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0) animation.finish()
    else Object.assign(animation, { currentTime: 0 }).pause()
  }
}

function look(): Map<Element, string> {
  endAnimations()
  return new Map(
    Array.from(document.querySelectorAll('html, body *:not(svg *), svg text'), element => {
      const { x, y, width, height } = element.getBoundingClientRect()
      return [element, [x, y, width, height, (element as HTMLElement).style?.opacity].join()]
    }),
  )
}

/** Resolves with the elements that are still moving. */
export async function settle(): Promise<Set<Element>> {
  let before = look()
  let quiet = 0
  const recent: Element[][] = []
  await document.fonts.ready
  while (recent.length < MOST_LOOKS && quiet < QUIET_LOOKS) {
    await new Promise(resolve => setTimeout(resolve, LOOK_EVERY_MS))
    const after = look()
    const moved = Array.from(after.keys()).filter(element => after.get(element) !== before.get(element))
    quiet = moved.length === 0 && after.size === before.size ? quiet + 1 : 0
    recent.push(moved)
    before = after
  }
  return new Set(recent.slice(-QUIET_LOOKS).flat())
}
