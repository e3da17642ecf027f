// The card host: frames, sizing, faults, and what outlives a frame.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

test('a card paints, styled, and its frame takes its height', async ({ cards }) => {
  const frame = await cards.show('export default () => <div className="h-48">{"card-" + 6 * 7}</div>')
  await frame.getByText('card-42').waitFor()
  await expect.poll(() => cards.view(), PATIENTLY).toMatchObject({ painted: true, settled: true, height: 192 })
  expect(cards.errors).toEqual([])
})
