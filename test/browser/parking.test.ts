// A card that leaves the page keeps its frame, and one whose frame has to go comes back whole or says that it is fresh.
import { expect, onTestFinished } from 'vitest'
import { launchChromium } from '../../src/checker/browser/chromium.ts'
import { ReadAsset } from '../../src/contract/calls/assets.ts'
import { LinkPackages, ReadUnits } from '../../src/contract/calls/packages.ts'
import { KEPT } from '../../src/engine/cards/pool.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import { openCardPage } from '../support/cardPage.ts'

/** Holds what no snapshot could: a module variable, a scroll position, and counts of resizes and animation frames. */
const GAME = `const seen = (window.seen = { born: Math.random(), resizes: 0, frames: 0, ticks: 0 })
let clicks = 0
export default function Game() {
  const [, draw] = useState(0)
  useEffect(() => {
    new ResizeObserver(() => seen.resizes++).observe(document.documentElement)
    const frame = () => { seen.frames++; requestAnimationFrame(frame) }
    frame()
    setInterval(() => seen.ticks++, 20)
  }, [])
  return <div>
    <button onClick={() => draw(++clicks)}>{"clicks-" + clicks}</button><input aria-label="draft" />
    <ul className="h-12 overflow-auto"><li className="h-96" /></ul>
  </div>
}`

const parked = cards => cards.page.locator('.lui-parking iframe')
const seenIn = frame => frame.locator('body').evaluate(() => Reflect.get(window, 'seen'))

test('a parked card keeps everything and draws nothing, while its timers run', async ({ cards }) => {
  const frame = await cards.show(GAME)
  await frame.getByText('clicks-0').click()
  await frame.getByLabel('draft').fill('half a thought')
  await frame.getByRole('list').evaluate(list => list.scrollTo(0, 100))
  const before = await seenIn(frame)

  await cards.leave()
  const hidden = parked(cards).contentFrame().frameLocator('iframe')
  expect(await parked(cards).isVisible()).toBe(false)
  await expect
    .poll(async () => {
      const from = await seenIn(hidden)
      await expect.poll(async () => (await seenIn(hidden)).ticks, PATIENTLY).toBeGreaterThan(from.ticks + 15)
      return (await seenIn(hidden)).frames - from.frames
    }, PATIENTLY)
    .toBe(0)
  const { frames } = await seenIn(hidden)

  await cards.show(GAME)
  await frame.getByText('clicks-1').click()
  await frame.getByText('clicks-2').waitFor()
  expect(await frame.getByLabel('draft').inputValue()).toBe('half a thought')
  expect(await frame.getByRole('list').evaluate(list => list.scrollTop)).toBe(100)
  expect(await seenIn(frame)).toMatchObject({ born: before.born, resizes: before.resizes })
  await expect.poll(async () => (await seenIn(frame)).frames, PATIENTLY).toBeGreaterThan(frames)
})

test('a parked card that was used keeps time, in a browser that slows hidden frames', async () => {
  const browser = await launchChromium({ ignoreDefaultArgs: ['--disable-background-timer-throttling'] })
  const cards = await openCardPage(browser)
  onTestFinished(() => cards.close().finally(() => browser.close()))
  await (await cards.show(GAME)).getByText('clicks-0').click()
  await cards.leave()
  const hidden = parked(cards).contentFrame().frameLocator('iframe')
  // Slowed down, each of the two would run once a second.
  const inThreeSeconds = () =>
    hidden.locator('body').evaluate(async () => {
      const counts = { interval: 0, chain: 0, cleared: 0 }
      const chain = () => setTimeout(() => (counts.chain++, chain()), 50)
      chain()
      setInterval(() => counts.interval++, 50)
      clearTimeout(setTimeout(() => counts.cleared++, 50))
      const start = performance.now()
      await new Promise(resolve => setTimeout(resolve, 3000))
      return { ...counts, most: (performance.now() - start) / 50 + 1 }
    })
  await expect
    .poll(async () => {
      const { interval, chain, cleared, most } = await inThreeSeconds()
      return { onTime: Math.min(interval, chain) > 15, extra: cleared > 0 || Math.max(interval, chain) > most }
    }, PATIENTLY)
    .toEqual({ onTime: true, extra: false })
})

test('a card moves to a second place as it is, and back when that one goes', async ({ cards }) => {
  const frame = await cards.show(GAME)
  await frame.getByText('clicks-0').click()
  const leave = await cards.page.evaluateHandle(() => {
    const box = document.body.appendChild(document.createElement('section'))
    box.style.height = '200px'
    return liveUi.card().attach(box)
  })
  await cards.page.locator('section').frameLocator('iframe').frameLocator('iframe').getByText('clicks-1').click()
  await leave.evaluate(detach => detach())
  await frame.getByText('clicks-2').waitFor()
})

test('the cards that were used last keep their frames, however many others come and go', async ({ cards }) => {
  const card =
    'let clicks = 0\nexport default () => <button onClick={event => (event.target.textContent = "clicks-" + ++clicks)}>go</button>'
  const use = async id => (await cards.show(card, 'complete', id)).getByRole('button').click()
  for (let index = 0; index <= KEPT.used; index++) {
    // The first is used again near the end, which leaves the second as the oldest.
    for (const id of index === KEPT.used ? ['used0', `used${index}`] : [`used${index}`]) {
      await use(id)
      await cards.leave(id)
    }
  }
  for (let index = 0; index <= KEPT.other; index++) {
    await cards.show(card, 'complete', `seen${index}`)
    await cards.leave(`seen${index}`)
  }
  await expect.poll(() => parked(cards).count(), PATIENTLY).toBe(KEPT.used + KEPT.other)
  await (await cards.show(card, 'complete', 'used0')).getByText('clicks-2').waitFor()
  await (await cards.show(card, 'complete', 'used2')).getByText('clicks-1').waitFor()
  await (await cards.show(card, 'complete', 'used1')).getByText('go').waitFor()
})

test('a new frame shows the last good version under a broken one', async ({ cards }) => {
  const frame = await cards.show('export default () => <p>good</p>')
  for (const broken of ['export default () => <p>bad', 'export default () => <p>{nothing.here}</p>']) {
    await cards.remove()
    await cards.show(broken)
    await frame.getByText('good').waitFor()
    expect((await cards.view()).fault).toBeDefined()
  }
})

test('a card outlasts failed requests for its runtime and its packages', async ({ cards }) => {
  const failing = new Set([ReadAsset.name, LinkPackages.name, ReadUnits.name])
  await cards.page.route('**/*', route =>
    [...failing].some(
      name => route.request().postData()?.includes(name) && (!route.request().postDataJSON().again || failing.delete(name)),
    )
      ? route.abort()
      : route.continue(),
  )
  await cards.set('import clsx from "clsx"\nexport default () => <p>{clsx("all", "here")}</p>')
  await cards.frame().getByText('all here').waitFor()
  expect([failing.size, (await cards.view()).unavailable]).toEqual([0, undefined])
})

test('a browser without moveBefore brings a card back whole, or fresh with its persisted values', async ({ cards }) => {
  await cards.page.evaluate(() => Reflect.deleteProperty(Element.prototype, 'moveBefore'))
  const counter = (more: string) => `import { usePersistedState } from "$dsh/state"
export default function Card() {
  const [plain, setPlain] = useState(0)
  const [kept, setKept] = usePersistedState("kept${more.length}", 0)
  return <button onClick={() => { setPlain(plain + 1); setKept(kept + 1); ${more} }}>{"plain-" + plain + " kept-" + kept}</button>
}`
  for (const [kind, source, text, startedFresh] of [
    ['whole', counter(''), 'plain-1 kept-1', false],
    ['lost', counter('setTimeout(() => {}, 600000)'), 'plain-0 kept-1', true],
  ] as const) {
    await (await cards.show(source, 'complete', kind)).getByText('plain-0 kept-0').click()
    await cards.page.waitForFunction(
      id => liveUi.card(id).snapshot?.kind === id && liveUi.card(id).snapshot.wasUsed !== false,
      kind,
    )
    await cards.leave(kind)
    expect(await parked(cards).count()).toBe(0)
    await (await cards.show(source, 'complete', kind)).getByText(text).waitFor()
    await expect.poll(async () => (await cards.view(kind)).startedFresh === true, PATIENTLY).toBe(startedFresh)
  }
})
