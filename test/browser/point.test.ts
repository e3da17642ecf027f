// Pointing inside a card's frame.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'

const CARD = `import { Bar, BarChart } from 'recharts'
import { Button } from '@/components/ui/button'
const Row = ({ name }) => <li>
  <b>{name}</b></li>
export default function Card() {
  const [heard, setHeard] = useState(0)
  const hear = () => setHeard(count => count + 1)
  useEffect(() => { for (const type of ['pointerdown', 'click', 'keydown', 'keyup']) addEventListener(type, hear, true) }, [])
  return <div className="grid gap-2">
    <p>heard-{heard}</p>
    <input type="range" defaultValue={0} aria-label="Level" onChange={hear} />
    <label><input type="checkbox" onChange={hear} /> Agree</label>
    <Button disabled>Pay</Button>
    <ul>{['One', 'Two'].map(name => <Row key={name} name={name} />)}</ul>
    <BarChart width={300} height={100} data={[{ name: 'North', v: 3 }]}>
      <Bar dataKey="v" isAnimationActive={false} />
    </BarChart>
  </div>
}`

/** Starts pointing, does what the reader does, and gives the pick's tag, text and source line. */
async function pick({ page }: CardPage, act: () => Promise<unknown>, { isLate = false } = {}) {
  await page.evaluate(async () => {
    liveUi.card().frame!.holdInput(true)
    await liveUi.card().frame!.ask('inspector', { kind: 'holdsPassword' })
  })
  if (isLate) await act()
  const picked = page.evaluate(async () => {
    const { ask, jobs } = liveUi.card().frame!
    const element = await ask('inspector', { kind: 'point' })
    return element && `${element.tag} ${element.text} ${(await jobs.locateElement(element.sites))?.line}`
  })
  if (!isLate) await act()
  return picked
}

test('a pick by mouse, touch or keys has its source line, and the card hears nothing of it', async ({ openCards }) => {
  const cards = await openCards({ context: { hasTouch: true } })
  const { page } = cards
  await cards.stream(CARD)
  const frame = cards.frame()
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name)
  }

  expect(await pick(cards, () => frame.getByText('Two').click())).toBe('b Two 4')
  expect(await pick(cards, () => frame.getByRole('checkbox').click(), { isLate: true })).toBe('input Agree 12')
  expect(await pick(cards, () => frame.getByRole('slider').click({ force: true }))).toBe('input Level 11')
  expect(await pick(cards, () => frame.getByRole('slider').tap({ force: true }))).toBe('input Level 11')
  expect(await pick(cards, () => frame.getByText('Pay').tap({ force: true }))).toBe('button Pay 13')
  expect(await pick(cards, () => frame.locator('.recharts-bar path').click())).toBe('path North 16')
  await page.locator('iframe').focus()
  await frame.locator('body').evaluate(() => window.focus())
  expect(await pick(cards, () => keys('Tab', 'Tab', 'Tab', 'Shift+Tab', 'Enter'))).toBe('input Level 11')
  expect(await pick(cards, () => keys('ArrowDown', 'Escape'))).toBeNull()

  expect(await frame.getByText(/heard-/).innerText()).toBe('heard-0')
  expect(await frame.getByRole('slider').inputValue()).toBe('0')
  await expect
    .poll(async () => {
      await frame.getByRole('checkbox').click()
      return frame.getByText(/heard-/).innerText()
    }, PATIENTLY)
    .not.toBe('heard-0')
})
