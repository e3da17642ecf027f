import { expect, it } from 'vitest'
import { partsOf } from '../../../src/client/transcript/parts.ts'

const text = value => ({ kind: 'text', text: value })
const other = { kind: 'other', block: { kind: 'tool-call' } }
const OPEN = '````ui4a/tsx\nconst a = 1\n'

it('leaves a reply with no card to the host', () => {
  expect(partsOf({ blocks: [text('Hi\n```sh\nls\n```\n'), other], phase: 'complete' })).toBeUndefined()
})

it('counts cards across text blocks, and keeps the host’s blocks in order', () => {
  const parts = partsOf({ blocks: [other, text(`A\n${OPEN}`), other, text(OPEN)], phase: 'streaming' })
  expect(parts).toMatchObject([
    { kind: 'run', blocks: [other, text('A\n')] },
    { kind: 'card', index: 0, phase: 'complete' },
    { kind: 'run', blocks: [other] },
    { kind: 'card', index: 1, phase: 'streaming' },
  ])
})

it('ends a stopped reply with a run, for the host’s mark', () => {
  expect(partsOf({ blocks: [text(OPEN)], phase: 'unfinished' })).toMatchObject([
    { phase: 'unfinished' },
    { kind: 'run', blocks: [] },
  ])
})
