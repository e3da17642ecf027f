import { expect } from 'vitest'
import { FIRST_CARD, STEPPER } from '../../src/node/teaching/examples/plain.ts'
import { test, told, tool } from '../support/host.ts'

test('the model gets the resident section, and the skill when it loads it', async ({ stage }) => {
  await stage.play(tool('skill', { name: 'generative-ui' }), 'Loaded.')
  const [first, second] = stage.turns
  expect(first!.system).toContain(FIRST_CARD.trim())
  expect(told(first!)).toContain('How to build a live card')
  expect(told(first!)).not.toContain(STEPPER.trim())
  expect(second!.toolResults.join()).toContain(STEPPER.trim())
})
