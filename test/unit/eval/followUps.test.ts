import { expect, test } from 'vitest'
import { compare } from '../../../src/cli/eval/compare.ts'
import type { Outcome, Run } from '../../../src/cli/eval/folder.ts'
import { summaryAsJson } from '../../../src/cli/eval/summary.ts'
import { block, namedFence, patchFence } from '../../support/patches.ts'
import { fence, tiny } from '../../support/script.ts'
import { answer, chat, score } from './support.ts'

function runOf(outcomes: Outcome[], followUps?: string[]): Run {
  const cases = outcomes.map((_, index) => ({ id: `c${index}`, shape: 's', expect: 'card' as const, ask: 'ask', followUps }))
  const trials = cases.map((item, index) => ({ name: item.id, case: item, outcome: outcomes[index] }))
  return { folder: 'run', plan: { format: 2, setup: { host: 'h', profile: 'p', plugin: 'x' }, repeat: 1, cases }, trials }
}
const figures = (...outcomes: Outcome[]) => JSON.parse(summaryAsJson(runOf(outcomes)))
const showing = (label: string) => [{ source: { files: { 'card.tsx': expect.stringContaining(`"${label}-"`) } } }]
const rename = (from: string, to: string) => patchFence(block(`"${from}-"`, `"${to}-"`))

test('each reply keeps the source as it left it, and its own tokens', () => {
  expect(chat([fence(tiny('a')), rename('a', 'b'), `${rename('b', 'c')}\n\n${rename('c', 'd')}`])).toMatchObject({
    cards: showing('a'),
    patches: undefined,
    tokens: { output: 1 },
    followUps: [
      { cards: showing('b'), patches: { sent: 1, applied: 1 }, tokens: { output: 10 } },
      { cards: showing('d'), patches: { sent: 2, applied: 2 }, tokens: { output: 100 } },
    ],
  })
})

test('a patch, a patch that fails, a whole card and prose are told apart', () => {
  const replies = [rename('a', 'b'), rename('x', 'b'), namedFence(tiny('b'), 'Card'), 'No.']
  expect(figures(...replies.map(reply => chat([fence(tiny('a')), reply]))).measures).toMatchObject({
    patchesUsed: { total: 2, trials: 4 },
    patchesApplied: { total: 1, trials: 2 },
    rewrites: { total: 1, trials: 4 },
    followUpErrors: { total: 1, trials: 3 },
    followUpOutputTokens: { total: 40, trials: 4 },
    errors: { total: 0, trials: 4 },
    outputTokens: { total: 4, trials: 4 },
  })
})

test('a patch changes a card of the scripted turns', () => {
  const outcome = chat([rename('a', 'b')], { earlier: [fence(tiny('a')), 'Anything else?'] })
  expect(outcome).toMatchObject({ cards: showing('b') })
  expect(figures(outcome).measures).toMatchObject({ patchesApplied: { total: 1, trials: 1 }, errors: { total: 0 } })
})

test('a follow-up with no card to change is named, and not counted', () => {
  const { measures, notes } = figures(chat(['Prose.', fence(tiny('a'))]))
  expect(measures).toMatchObject({ patchesUsed: { trials: 0 }, rewrites: { trials: 0 } })
  expect(notes).toContain('A follow-up is not counted, as there was no card to change: c0')
})

test("only an edit of a canvas's own file is its patch, and an untouched canvas is not listed again", () => {
  const canvas = (id: string, label: string) => ({
    entry: `${id}.ui4a.tsx`,
    files: { [`${id}.ui4a.tsx`]: tiny(label) },
    phase: 'complete' as const,
  })
  const path = '.dsh/ui4a/canvases/a.ui4a.tsx'
  const tools = [
    { name: 'read', args: { file_path: path } },
    { name: 'edit', args: { file_path: 'README.md' } },
    { name: 'str_replace_editor', args: { command: 'view', path } },
    { name: 'str_replace_editor', args: { command: 'str_replace', path }, failed: true },
    { name: 'apply_patch', args: { input: `*** Update File: ${path}\n` } },
  ].map(use => ({ turn: 1, failed: false, ...use }))
  const canvases = ['old', 'new'].map(label => [canvas('a', label), canvas('b', 'same')])
  expect(chat(['Made.', 'Changed.'], { tools, canvases })).toMatchObject({
    followUps: [{ patches: { sent: 2, applied: 1 }, cards: [{ source: canvas('a', 'new') }] }],
  })
})

test('a trial whose follow-up got no answer is left out', () => {
  const answers = [answer(fence(tiny('a'))), answer('', { turn: 1, finish: 'error' })]
  expect(score(answers, { canvases: [[], []], failure: 'why' })).toEqual({ leftOut: 'follow-up 1 never reached the model: why' })
})

test('a size is in bytes, with its median, and leaves out a card that was cut off', () => {
  const sources = [tiny(''), tiny('中文'), tiny('x'.repeat(100))]
  const cut = score([answer('````ui4a/tsx\nexport default () => <p>', { finish: 'max-tokens' })])
  const { total, trials, median } = figures(cut, ...sources.map(source => chat([fence(source)]))).measures.cardBytes
  const least = figures(chat([fence(tiny(''))])).measures.cardBytes.total
  expect(least - tiny('').length).toBeOneOf([0, 1])
  expect({ total, trials, median }).toEqual({ total: 3 * least + 106, trials: 3, median: least + 6 })
})

test('cases whose follow-ups differ are still paired on their first replies', () => {
  const outcome = chat([fence(tiny('a')), rename('a', 'b')])
  const pairs = (followUp: string) => compare(runOf([outcome], ['one']), runOf([outcome], [followUp]))
  expect(pairs('one')).toMatchObject({ measures: { patchesUsed: { pairs: 1 } }, unpairedFollowUps: [] })
  expect(pairs('two')).toMatchObject({
    measures: { cardRate: { pairs: 1 }, patchesUsed: { pairs: 0 } },
    unpairedFollowUps: ['c0'],
  })
})
