// @vitest-environment happy-dom
// One generated card is loaded whole and used. A twin in another spelling, which is streamed, edited or moved to a new frame on
// the way, must show the same at every step. `RUNS=500` tries more cards.
import * as fc from 'effect/FastCheck'
import { beforeEach, expect, it, vi } from 'vitest'
import { openCard, settle } from './card.ts'
import { cards, mayBeLost, spellings, write } from './generated.ts'

beforeEach(({ onTestFinished }) => {
  // This runs last, once the cards have put the timer functions back.
  onTestFinished(() => void vi.useRealTimers())
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] })
})

type Open = ReturnType<typeof openCard>

const OPTIONS = { seed: 20_261_226, numRuns: Number(process.env.RUNS ?? 40) }
const PLAIN = { step: 0, names: 0, layout: 0 }
/** Waiting is a little longer than the cards' timers, so that the moment in which a frame is changed moves no tick across a step. */
const STEPS = {
  click: (card: Open) => card.click(),
  child: (card: Open) => card.find('a') && card.click('a'),
  type: (card: Open) => card.find('input') && card.type(`${card.find<HTMLInputElement>('input').value}x`),
  wait: () => vi.advanceTimersByTimeAsync(1001).then(settle),
}
const scripts = fc.array(fc.constantFrom(...(Object.keys(STEPS) as Array<keyof typeof STEPS>)), { minLength: 2, maxLength: 6 })
const chunks = fc.integer({ min: 7, max: 90 })

const look = (card: Open) => [card.text(), card.find<HTMLInputElement>('input')?.value, card.faults]

async function play(card: Open, script: ReadonlyArray<keyof typeof STEPS>) {
  const seen = [look(card)]
  for (const step of script) {
    await STEPS[step](card)
    seen.push(look(card))
  }
  return seen
}

async function playWhole(source: string, script: ReadonlyArray<keyof typeof STEPS>) {
  const card = openCard()
  expect(await card.show(source)).toBe(true)
  const seen = await play(card, script)
  card.close()
  return seen
}

async function stream(card: Open, source: string, chunk: number, from = 0, to = source.length) {
  for (let end = from + chunk; end < to; end += chunk) await card.show(source.slice(0, end), 'streaming')
}

it('streamed in any spelling, with a new frame at any point of the stream', async () => {
  const property = fc.asyncProperty(
    cards,
    spellings,
    chunks,
    fc.nat(150),
    scripts,
    async (made, spelling, chunk, percent, script) => {
      const source = write(made, spelling)
      const change = Math.floor((source.length * percent) / 100)
      let card = openCard()
      await stream(card, source, chunk, 0, Math.min(change, source.length))
      if (percent < 100) card = openCard({ restored: await card.leave() })
      await stream(card, source, chunk, change)
      await card.show(source)
      const seen = await play(card, script)
      card.close()
      expect(seen).toEqual(await playWhole(write(made, PLAIN), script))
    },
  )
  await fc.assert(property, OPTIONS)
}, 600_000)

it('given a new frame at any point of its use, it is whole, or fresh and says so, in every spelling alike', async () => {
  const outcomes = { whole: 0, fresh: 0 }
  const property = fc.asyncProperty(cards, spellings, scripts, scripts, async (made, spelling, before, after) => {
    const wasFresh: boolean[] = []
    for (const source of [write(made, PLAIN), write(made, spelling)]) {
      const first = openCard()
      await first.show(source)
      await play(first, ['click', ...before])
      const card = openCard({ restored: await first.leave() })
      await card.show(source)
      const seen = await play(card, after)
      card.close()
      const script = card.startedFresh() ? after : ['click' as const, ...before, ...after]
      expect(seen).toEqual((await playWhole(source, script)).slice(-seen.length))
      wasFresh.push(card.startedFresh())
    }
    expect(wasFresh[1]).toBe(wasFresh[0])
    if (!mayBeLost(made)) expect(wasFresh[0]).toBe(false)
    outcomes[wasFresh[0] ? 'fresh' : 'whole']++
  })
  await fc.assert(property, OPTIONS)
  expect(Math.min(outcomes.whole, outcomes.fresh)).toBeGreaterThan(3)
}, 600_000)

it('edited into another spelling at any point of its use, it goes on as if nothing had happened', async () => {
  const property = fc.asyncProperty(cards, spellings, scripts, scripts, async (made, spelling, before, after) => {
    const card = openCard()
    await card.show(write(made, PLAIN))
    await play(card, before)
    await card.show(write(made, spelling, false))
    const seen = await play(card, after)
    card.close()
    expect(seen).toEqual((await playWhole(write(made, PLAIN), [...before, ...after])).slice(-seen.length))
  })
  await fc.assert(property, OPTIONS)
}, 600_000)
