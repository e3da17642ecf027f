import { expect, it } from 'vitest'
import { EXAMPLES, filesOf, isCanvas, OPTIONS } from '../../../scripts/replay/examples.ts'
import { makeItGreen } from '../../../scripts/replay/green.ts'
import { fencesOf, resolveFences } from '../../../src/markdown/versions.ts'
import { fence } from '../../support/script.ts'

const after = (...texts) => makeItGreen({ said: texts.map(text => ({ role: 'assistant', text })) })

it.each([...EXAMPLES, OPTIONS].filter(example => !isCanvas(example)))("the replay model's patch turns $title green", example => {
  const card = fence(filesOf(example)[example.file])
  const [, patch] = resolveFences(fencesOf(1, 1, [card, after(card)], false))
  expect(patch.version.source).toMatch(/chart-6|[-"]success/)
  expect(after(card, after(card))).toContain('no blue left')
})
