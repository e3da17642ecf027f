import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import type { FrameLocator } from 'playwright-core'
import { expect } from 'vitest'
import { cardsIn } from '../../src/markdown/fences.ts'
import { BUILT_IN_CAPABILITIES } from '../../src/capabilities/index.ts'
import { DEFAULT_SETTINGS } from '../../src/contract/settings.ts'
import { type CardSource, inlineSource } from '../../src/contract/source.ts'
import { check } from '../../src/checker/check.ts'
import { CANVAS } from '../../src/node/teaching/examples/plain.ts'
import { residentText } from '../../src/node/teaching/resident.ts'
import { situationOf } from '../../src/node/teaching/situation.ts'
import { skillFor } from '../../src/node/teaching/skill.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'

const situation = situationOf(BUILT_IN_CAPABILITIES, DEFAULT_SETTINGS, true)
const text = `${residentText(situation)}\n\n${skillFor(situation).content}`

/** The cards as the model reads them, by the names of their roots. */
const TAUGHT = [
  ...cardsIn(text, 'complete').map(card => inlineSource(card.source, 'complete')),
  { entry: Object.keys(CANVAS)[0]!, files: CANVAS, phase: 'complete' } satisfies CardSource,
].map(source => ({ source, name: /export default function (\w+)/.exec(source.files[source.entry]!)![1]! }))

const see = (frame: FrameLocator, shown: string) => frame.getByText(shown, { exact: true }).waitFor()
const press = (frame: FrameLocator, name: string) => frame.getByRole('button', { name, exact: true }).click()

const USES: Record<string, (frame: FrameLocator, cards: CardPage) => Promise<unknown>> = {
  async SplitBill(frame) {
    await frame.getByLabel('Bill').fill('100')
    await see(frame, '33.33 each')
  },
  async Growth(frame) {
    await frame.getByRole('slider').fill('10')
    await see(frame, 'At 10% a year, 1000 becomes 17449 in 30 years')
    await frame.locator('.recharts-line-curve').waitFor()
  },
  async Handshake(frame) {
    await press(frame, 'Next')
    await see(frame, 'Step 2 of 3')
  },
  async Formats(frame) {
    await frame.getByRole('tab', { name: 'Transparency' }).click()
    await see(frame, 'No')
  },
  async Ask(frame, cards) {
    await press(frame, 'Make the page load faster')
    await see(frame, 'Sent: Make the page load faster')
    await expect.poll(() => cards.page.evaluate(() => liveUi.messages), PATIENTLY).toEqual(['Make the page load faster'])
  },
  Packing: frame => frame.getByLabel('Charger').check(),
  async Folders(frame) {
    await press(frame, 'outer')
    await press(frame, 'inner')
    await see(frame, './outer/inner/')
  },
  async Revenue(frame, cards) {
    writeFileSync(join(cards.host.workspace, 'sales.csv'), 'region,product,amount\nNorth,Tea,1200\nNorth,Rice,34\n')
    await see(frame, '1,234')
    await frame.getByLabel('Product').fill('rice')
    await see(frame, '34')
  },
  Changes: frame => see(frame, 'M notes.md'),
  async Dinners(frame) {
    await press(frame, 'Suggest dinners')
    await see(frame, 'Soup One pot')
    await expect.poll(() => frame.locator('[aria-live]').textContent(), PATIENTLY).toBe('')
  },
  async Lookup(frame) {
    await frame.getByLabel('Search the web').fill('tides')
    await press(frame, 'Search')
    await see(frame, 'All about tides')
  },
  async Words(frame) {
    await press(frame, 'Next word')
    await see(frame, 'le ciel')
  },
}

test('every example in the text is tried here', () => {
  expect(TAUGHT.map(({ name }) => name).sort()).toEqual(Object.keys(USES).sort())
  for (const source of Object.values(CANVAS)) expect(text).toContain(source.trim())
})

test.for(TAUGHT)('$name passes the checker, and works', async ({ name, source }, { openCards }) => {
  expect(check(source, false)).toEqual({ findings: [], skipped: [] })

  const cards = await openCards({ settings: { exec: 'allow' } })
  const { host } = cards
  mkdirSync(join(host.workspace, 'outer/inner'), { recursive: true })
  const truncated = { stdout: false, stderr: false }
  host.shell.answer = () =>
    Effect.succeed({ stdout: ' M notes.md\n', stderr: '', exitCode: 0, signal: null, timedOut: false, truncated })
  const pieces = ['```json\n[', '{"na', 'me":"Soup","why":"One', ' pot"}]', '\n```']
  host.llm.answer = (_, onText) =>
    Effect.forEach(pieces, piece =>
      Effect.delay(
        Effect.sync(() => onText(piece)),
        20,
      ),
    )
  host.web.answer = ({ query }) =>
    Effect.succeed({ sources: [{ url: 'https://a.test/', title: `All about ${query}` }], truncated: false })

  await USES[name]!(await cards.show(source), cards)
  expect((await cards.view()).fault).toBeUndefined()
})
