import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { readCases } from '../../../src/cli/eval/cases.ts'
import { compare } from '../../../src/cli/eval/compare.ts'
import type { Outcome, Run } from '../../../src/cli/eval/folder.ts'
import { runAsPage } from '../../../src/cli/eval/page.tsx'
import { REQUESTS } from '../../../src/cli/eval/requests.ts'
import { block, patchFence } from '../../support/patches.ts'
import { fence, tiny } from '../../support/script.ts'
import { answer, score } from './support.ts'

describe('scoring', () => {
  test('cards, tables and listings are told apart', () => {
    const table = '| a | b |\r\n|:--|--:|\r\n| 1 | 2 |'
    const text = [fence(tiny('a'), '```'), table, `\`\`\`md\n${table}\n\`\`\``, '---', `\`\`\`tsx\n${tiny('b')}\n\`\`\``].join(
      '\n\n',
    )
    expect(score([answer(text)])).toMatchObject({ cards: [{ kind: 'inline', findings: [] }], tables: 1, listings: 1 })
  })

  test("a subagent's answer costs tokens, and is not the reply", () => {
    const answers = [answer('', { finish: 'error' }), answer(fence(tiny('a')), { ofChat: false }), answer('Done.')]
    expect(score(answers)).toMatchObject({ cards: [], tokens: { input: 30, output: 3 } })
  })

  test('a card is scored as its patches leave it, and a patch that fails is its error', () => {
    const answers = [fence(tiny('a')), patchFence(block('6 * 7', 'missing')), patchFence(block('absent', ''))]
    const { cards } = score(answers.map(text => answer(text)))
    expect(cards.map(card => card.findings.map(({ rule }) => rule))).toEqual([['failed-patch', 'unbound-name']])
  })

  test('a card that was cut off is a card with an error', () => {
    const cut = answer('````ui4a/tsx\nexport default () => <p>', { finish: 'max-tokens' })
    expect(score([cut], { failure: 'exit 1' })).toMatchObject({ cards: [{ findings: [{ rule: 'cut-off' }] }] })
  })

  test.each([
    [[], /never reached the model: why/],
    [[answer('', { finish: 'error' })], /never reached the model: why/],
    [[answer('', { finish: 'tool-calls' })], /did not finish: why/],
    [[answer('', { finish: 'tool-calls' }), answer('', { finish: 'error' })], /did not finish: why/],
  ])('a trial with no whole answer is left out (%#)', (answers, reason) => {
    expect(score(answers, { failure: 'why' })).toEqual({ leftOut: expect.stringMatching(reason) })
  })
})

const OUTCOMES: Record<string, Outcome> = {
  1: score([answer(fence(tiny('a')))]),
  0: score([answer('<script>alert(1)</script>')]),
  x: { leftOut: 'no key' },
}

/** A word for each case, and in it a letter for each repeat: 1 got a card, 0 got none, x was left out. */
function runOf(results: string, ask = 'ask'): Run {
  const words = results.split(' ')
  const cases = words.map((_, index) => ({
    id: `c${index}`,
    shape: 's',
    expect: 'card' as const,
    ask: index === 0 ? ask : 'ask',
  }))
  const trials = cases.flatMap((item, index) =>
    [...words[index]!].map(letter => ({ name: item.id, case: item, outcome: OUTCOMES[letter] })),
  )
  return { folder: 'run', plan: { format: 1, setup: { host: 'h', profile: 'p', plugin: 'x' }, repeat: 1, cases }, trials }
}

describe('comparing', () => {
  const cardRate = (before: string, after: string) => compare(runOf(before), runOf(after)).measures.cardRate!

  test('a verdict takes two standard errors of the paired differences', () => {
    // Differences 1, 1, 1, 1, 0, 0: mean 2/3, variance 4/15.
    const standardError = expect.closeTo(Math.sqrt(4 / 15 / 6))
    expect(cardRate('0 0 0 0 1 0', '1 1 1 1 1 0')).toMatchObject({ pairs: 6, standardError, verdict: 'better' })
    expect(cardRate('1 1 1 1 1 0', '0 0 0 0 1 0').verdict).toBe('worse')
    expect(cardRate('0 0 0 0 1 0', '1 1 0 0 1 0').verdict).toBe('no clear change')
    expect(cardRate('1 0 1 0 1', '1 0 1 0 1').verdict).toBe('no clear change')
  })

  test('repeats of a case count as one pair', () => {
    expect(cardRate('0000 0001', '1111 1111')).toMatchObject({ pairs: 2, before: 0.125, after: 1, verdict: 'too few pairs' })
  })

  test('a case that differs, or was left out on one side, is named and not counted', () => {
    const { measures, unpaired } = compare(runOf('0 x 1'), runOf('1 1 1 1', 'reworded'))
    expect(unpaired).toEqual(['c0', 'c1', 'c3'])
    expect(measures.cardRate).toMatchObject({ pairs: 1, before: 1, after: 1 })
    expect(() => compare(runOf('x'), runOf('1'))).toThrow(/No case was scored in both/)
  })
})

test("the page keeps the model's text as text", () => {
  const page = runAsPage(runOf('0 1 x', '<img src=x>'))
  expect(page).not.toMatch(/<script|<img/)
  expect(page).toContain('&lt;script&gt;alert(1)')
  expect(page).toContain('Left out c2, since no key')
})

describe('cases', () => {
  function read(cases: unknown) {
    const folder = mkdtempSync(join(tmpdir(), 'cases-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    writeFileSync(join(folder, 'cases.json'), JSON.stringify(cases))
    return readCases(join(folder, 'cases.json'))
  }
  const one = { id: 'a', shape: 's', expect: 'card', ask: 'ask' }

  test('the shipped ones are valid, and have each shape in both languages', async () => {
    expect(await read(REQUESTS)).toEqual(REQUESTS)
    for (const shape of new Set(REQUESTS.map(item => item.shape))) {
      const isChinese = REQUESTS.filter(item => item.shape === shape).map(item => /\p{Script=Han}/u.test(item.ask))
      expect(new Set(isChinese).size, shape).toBe(2)
    }
  })

  test.each([
    [[{ ...one, id: '../a' }], /at \/0\/id/],
    [[{ ...one, followUps: ['more', ' '] }], /at \/0\/followUps\/1: Expected some text/],
    [[{ ...one, expect: 'table' }], /at \/0\/expect/],
    [[{ ...one, files: { '../outside': '' } }], /outside/],
    [[one, { ...one, id: 'A' }], /two cases with the id "a"/],
    [[], /no cases/],
  ])('a bad file is refused by name (%#)', (cases, message) => expect(read(cases)).rejects.toThrow(message))
})
