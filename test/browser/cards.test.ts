// The card host: frames, sizing, hangs, and what outlives a frame.
import { expect } from 'vitest'
import { KEPT } from '../../src/engine/cards/pool.ts'
import { PATIENTLY, test } from '../support/browser.ts'

const COUNTER = `export default function Card() {
  const [n, setN] = useState(0)
  return <button className="block h-96" onClick={() => setN(n + 1)}>{"count-" + n}</button>
}`

/** Clicks the counter, and waits until the page holds its state. */
async function count(cards, id = 'card') {
  await cards.frame(id).getByText('count-0').click()
  await cards.page.waitForFunction(name => liveUi.card(name).snapshot?.wasUsed, id)
}

test('a card paints, styled, and its frame takes its height', async ({ cards }) => {
  const frame = await cards.show('export default () => <div className="h-48">{"card-" + 6 * 7}</div>')
  await frame.getByText('card-42').waitFor()
  await expect.poll(() => cards.view(), PATIENTLY).toMatchObject({ painted: true, settled: true, height: 192 })
  expect(cards.errors).toEqual([])

  await cards.reload()
  expect(await cards.view()).toMatchObject({ painted: false, height: 192 })
})

test('plain state outlives its frame, but not Reset', async ({ cards }) => {
  await cards.show(COUNTER)
  await count(cards)
  await cards.remove()
  await (await cards.show(COUNTER)).getByText('count-1').waitFor()
  await cards.page.evaluate(() => liveUi.card().reset())
  await expect.poll(() => cards.frame().getByRole('button').innerText(), PATIENTLY).toBe('count-0')
})

test('a long page keeps frames near the viewport, and the height and state of the rest', async ({ cards }) => {
  const ids = Array.from({ length: 24 }, (_, index) => `c${index}`)
  for (const id of ids) {
    await cards.set(COUNTER, 'complete', id)
    await cards.page.evaluate(() => scrollTo(0, document.body.scrollHeight))
    await cards.settled(id)
    if (id === 'c0') await count(cards, id)
  }
  await expect.poll(() => cards.page.locator('iframe').count(), PATIENTLY).toBeLessThanOrEqual(KEPT.other + 9)
  expect(await cards.page.evaluate(() => document.querySelector('main').offsetHeight)).toBe(24 * 384)
  await cards.page.evaluate(() => scrollTo(0, 0))
  await cards.frame('c0').getByText('count-1').waitFor()
  await cards.frame('c1').getByText('count-0').waitFor()
})

test('an edit replaces a card whose top level waits for ever', async ({ cards }) => {
  await cards.set(
    'import { writeFile } from "$dsh/fs"\nawait writeFile("began", "")\nawait new Promise(() => {})\nexport default () => null',
  )
  await expect.poll(() => cards.activity(), PATIENTLY).toMatchObject([{ status: 'done' }])
  await (await cards.show(COUNTER)).getByText('count-0').waitFor()
})
