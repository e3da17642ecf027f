// Makes one run of a card like the next, with the same random numbers and the same date.

const START = Date.UTC(2025, 0, 15, 10, 30)

/** Call before the card runs. The clock still ticks. */
export function seedRandomAndClock(): void {
  let seed = 1
  Math.random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647
  // The first numbers from so small a seed are all near 0.
  for (let skipped = 0; skipped < 4; skipped++) Math.random()
  const shift = START - Date.now()
  const { now } = Date
  Date.now = () => now() + shift
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, derived) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], derived),
  })
}
