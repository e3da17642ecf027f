import { readFileSync, writeFileSync } from 'node:fs'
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
    await see(frame, '$33.33')
  },
  Formats: frame => frame.getByRole('row', { name: 'JPEG Photos No' }).waitFor(),
  async Handshake(frame) {
    await press(frame, 'Next')
    await see(frame, 'The server answers SYN-ACK')
    await frame.locator('svg').getByText('Server').waitFor()
  },
  async Quiz(frame) {
    await press(frame, 'the sea')
    await press(frame, 'Next')
    await press(frame, 'the sky')
    await see(frame, '2')
  },
  async Chord(frame, cards) {
    await press(frame, 'C')
    await cards.page.keyboard.press('g')
    await frame.getByRole('button', { name: 'G', pressed: true }).waitFor()
  },
  Packing: frame => frame.getByLabel('Charger').check(),
  async Ask(frame, cards) {
    await press(frame, 'Make the page load faster')
    await expect.poll(() => cards.page.evaluate(() => liveUi.messages), PATIENTLY).toEqual(['Make the page load faster'])
  },
  async Priorities(frame, cards) {
    const path = join(cards.host.workspace, 'todo.txt')
    writeFileSync(path, 'Pack\r\nLeave\r\n')
    await see(frame, 'Leave')
    const rows = await Promise.all(['Pack', 'Leave'].map(text => frame.getByText(text, { exact: true }).boundingBox()))
    const { mouse } = cards.page
    await mouse.move(rows[0]!.x + 5, rows[0]!.y + 5)
    await mouse.down()
    await mouse.move(rows[1]!.x + 5, rows[1]!.y + 15, { steps: 10 })
    await frame.getByRole('status').filter({ hasText: /2/ }).waitFor({ state: 'attached' })
    await mouse.up()
    await expect.poll(() => readFileSync(path, 'utf8'), PATIENTLY).toBe('Leave\nPack')
  },
  async Revenue(frame, cards) {
    const rows = 'region,day,amount\nNorth,2025-01-02,1200\nNorth,2025-03-04,34\nSouth,2024-05-06,77\n'
    writeFileSync(join(cards.host.workspace, 'sales.csv'), rows)
    await frame.getByRole('row', { name: 'North $1,234' }).waitFor({ state: 'attached' })
    await frame.getByRole('radio', { name: '2024' }).check()
    await frame.getByRole('row', { name: 'South $77' }).waitFor({ state: 'attached' })
  },
  async Tests(frame) {
    await press(frame, 'Run tests')
    await see(frame, '3 passed')
    await see(frame, 'Passed')
  },
  async Dinners(frame) {
    await press(frame, 'More')
    await see(frame, 'Soup Stew')
    await frame.getByRole('button', { name: 'More', disabled: false }).waitFor()
  },
  async Words(frame) {
    await press(frame, 'Next')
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
  host.shell.spawned.answer = (_, onOutput) =>
    Effect.as(
      Effect.sync(() => onOutput({ stream: 'stdout', text: '\x1b[32m3 passed\x1b[0m\n', afterGap: false })),
      0,
    )
  const pieces = ['So', 'up\nSt', 'ew']
  host.llm.answer = (_, onText) =>
    Effect.forEach(pieces, piece =>
      Effect.delay(
        Effect.sync(() => onText(piece)),
        20,
      ),
    )

  await USES[name]!(await cards.show(source), cards)
  expect((await cards.view()).fault).toBeUndefined()
})
