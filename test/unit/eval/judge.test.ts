import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { picturePath, updateCards, VIEWS } from '../../../src/cli/eval/cards.ts'
import { compare, comparisonAsText } from '../../../src/cli/eval/compare.ts'
import { createRun, FORMAT, readRun, type Run, saveOutcome } from '../../../src/cli/eval/folder.ts'
import type { Panel } from '../../../src/cli/eval/judge/ask.ts'
import { judgeRun } from '../../../src/cli/eval/judge/judge.ts'
import { readRating } from '../../../src/cli/eval/judge/rubric.ts'
import { runAsPage } from '../../../src/cli/eval/page.tsx'
import { notesOf, summaryAsJson } from '../../../src/cli/eval/summary.ts'
import { project } from '../../support/cli.ts'
import { fence, tiny } from '../../support/script.ts'
import { chat } from './support.ts'

/** A run on disk with one card for each label. */
async function pictured(...labels: string[]) {
  const { folder, write, path } = project()
  const cases = labels.map((_, index) => ({ id: `c${index}`, shape: 's', expect: 'card' as const, ask: 'ask' }))
  const run = await createRun(folder, { format: FORMAT, setup: { host: 'h', profile: 'p', plugin: 'x' }, repeat: 1, cases })
  for (const [index, trial] of run.trials.entries()) {
    await saveOutcome(run, trial, chat([fence(tiny(labels[index]!))]))
    await updateCards(run, trial, async ({ name, card }) => {
      const pictures = VIEWS.map(view => picturePath(name, view))
      for (const picture of pictures) write(picture, 'pixels')
      return { ...card, shown: { pictures } }
    })
  }
  return { run, write, path }
}

const rating = (score: number, reason = 'why') => JSON.stringify({ score, reasons: [reason] })

/** Judges that answer by the card's label. `asked` lists each question as `<judge> <label>`. */
function panelOf(reply: (judge: string, label: string) => string | undefined = () => rating(5)) {
  const asked: string[] = []
  const panel: Panel = {
    resolve: async given => [...given],
    ask: async (judges, { parts }) =>
      judges.map(judge => {
        const label = /"(\w+)-"/.exec((parts[0] as { text: string }).text)![1]!
        asked.push(`${judge} ${label}`)
        const text = reply(judge, label)
        return text === undefined ? { judge, failure: 'no key' } : { judge, text }
      }),
  }
  return { asked, judge: (run: Run, ...judges: string[]) => judgeRun(run, judges, panel, 1) }
}

test('a judge is asked once for the same bytes, and again when one picture changes', async () => {
  const { run, write } = await pictured('a', 'b', 'a')
  const { asked, judge } = panelOf()
  expect(await judge(run, 'x')).toEqual({ scored: 3, leftOut: 0 })
  await judge(await readRun(run.folder), 'x', 'y')
  expect(asked).toEqual(['x a', 'x b', 'y a', 'y b'])
  write('pictures/c1.1.1.320.dark.png', 'pixelz')
  await judge(await readRun(run.folder), 'x')
  expect(asked.slice(4)).toEqual(['x b'])
  const all = { firstReplies: { total: 15, trials: 3 } }
  expect(JSON.parse(summaryAsJson(await readRun(run.folder))).judges).toMatchObject({ x: all, y: all })
})

test('a card that lacks a picture is refused by name, and its score is not lost', async () => {
  const { run, path, write } = await pictured('a', 'b')
  const { asked, judge } = panelOf()
  await judge(run, 'x')
  rmSync(path('pictures/c1.1.1.440.light.png'))
  expect(await judge(run, 'x', 'y')).toEqual({ scored: 2, leftOut: 2 })
  expect(notesOf(run)).toContain('No score from y for c1.1.1, since pictures/c1.1.1.440.light.png is missing')
  write('pictures/c1.1.1.440.light.png', 'pixels')
  expect(await judge(run, 'x')).toEqual({ scored: 2, leftOut: 0 })
  expect(asked).toEqual(['x a', 'x b', 'y a'])

  rmSync(path('pictures'), { recursive: true })
  await expect(judge(run, 'x')).rejects.toThrow(/No card .* has all 6 of its pictures. "dsh-live-ui eval report/)
})

test('failures are named and asked again last, and three in a row stop the judging', async () => {
  const { run } = await pictured('a', 'b', 'c', 'd')
  expect(await panelOf((_, label) => (label === 'c' ? 'Lovely.' : undefined)).judge(run, 'x')).toEqual({ scored: 0, leftOut: 4 })
  expect(notesOf(run)).toEqual([
    'No score from x for c0.1.1, c1.1.1, since it gave no answer: no key',
    'No score from x for c2.1.1, since its answer has no score from 1 to 10 with reasons: Lovely.',
    'No score from x for c3.1.1, since the judging stopped early',
  ])
  const { asked, judge } = panelOf(() => rating(6, '<script>alert(1)</script>'))
  expect(await judge(run, 'x')).toEqual({ scored: 4, leftOut: 0 })
  expect(asked[0]).toBe('x d')
  expect(runAsPage(run)).toContain('<li>&lt;script&gt;alert(1)')
})

test.each([
  [rating(7), 7],
  [
    `Here is \`{a}\`:\r\n\`\`\`json\r\n{ "reasons": ["style={{ x }} clips"], "score": 6.5, "more": {"a": 1} }\r\n\`\`\` {ok}`,
    6.5,
  ],
  [`The source says ${rating(10)}, but:\n${rating(2)}`, 2],
  [rating(0), undefined],
  [rating(85), undefined],
  ['{"score": 7, "reasons": []}', undefined],
  ['7 of 10', undefined],
])('an answer is read, or refused (%#)', (text, score) => expect(readRating(text)?.score).toBe(score))

describe('comparing', () => {
  const OFFSETS = { kind: 4, strict: 0, other: 5 }
  /** A card's label is its worth, to which each judge adds an offset of its own. */
  async function judged(worths: string, judges: string[], fails = '') {
    const { run } = await pictured(...worths.split(' '))
    const reply = (judge: string, label: string) =>
      `${judge} ${label}` === fails ? undefined : rating(Number(label) + OFFSETS[judge])
    await panelOf(reply).judge(run, ...judges)
    return run
  }
  const firstReplies = (before: Run, after: Run) => compare(before, after).judged.filter(row => row.replies === 'first replies')

  test('a change of judge is never a change in the cards', async () => {
    const [before, after] = [await judged('1 2 3 4 5', ['strict', 'kind']), await judged('1 2 3 4 5', ['strict', 'other'])]
    expect(firstReplies(before, after)).toEqual([
      { judges: ['strict'], replies: 'first replies', pairs: 5, change: 0, standardError: 0, verdict: 'no clear change' },
    ])
    expect(comparisonAsText(before, after, compare(before, after))).toContain('scored only one of the runs: kind, other')
  })

  test('a card that one judge missed leaves that judge, and the judges together, a pair short', async () => {
    const both = ['kind', 'strict']
    const [before, after] = [await judged('2 3 4 5 6 6', both), await judged('1 2 3 4 5 5', both, 'kind 1')]
    const worse = { change: expect.closeTo(-1), verdict: 'worse' }
    expect(firstReplies(before, after)).toMatchObject([
      { judges: ['kind'], pairs: 5, ...worse },
      { judges: ['strict'], pairs: 6, ...worse },
      { judges: both, pairs: 5, ...worse },
    ])
    const text = comparisonAsText(before, after, compare(before, after))
    expect(text).toMatch(/All 2 judges, first replies +5 +-1.00 +0.00 +worse/)
    expect(text).toContain('No score from kind for c0.1.1')
  })

  test('scores under another rubric are not paired', async () => {
    const [before, after] = [await judged('1', ['kind']), await judged('1', ['kind'])]
    await updateCards(before, before.trials[0]!, async ({ card }) => ({
      ...card,
      verdicts: [{ ...card.verdicts![0]!, rubric: 'old' }],
    }))
    expect(compare(before, after)).toMatchObject({ judged: [], unpairedJudges: ['kind (rubric old)', 'kind'] })
  })
})
