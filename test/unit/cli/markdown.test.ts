import { expect, it } from 'vitest'
import { check } from '../../../src/checker/check.ts'
import { cardsInMarkdown } from '../../../src/cli/markdown.ts'
import { block, namedFence, patchFence } from '../../support/patches.ts'

const CARD = 'const gone = 0\nexport default () => (\n  <p title="a">\n    {first}\n    {second}\n  </p>\n)'

it.each([
  ['as written', text => text],
  ['with CRLF', text => text.replaceAll('\n', '\r\n')],
  ['in a quote', text => text.replace(/^/gm, '> ')],
])('checks the patched source, and places each finding in the fence that wrote its line: %s', (_, saved) => {
  const patches = [
    '<<<<<<< SEARCH\nconst gone = 0\n=======\n>>>>>>> REPLACE',
    block('{first}', '{1}\n    {third}'),
    block('"a"', '{fourth}'),
  ]
  const text = saved([namedFence(CARD, 'a'), patchFence(patches.slice(0, 2).join('\n')), patchFence(patches[2])].join('\n\n'))
  const { cards, failedPatches } = cardsInMarkdown('reply.md', text)
  expect([cards.length, failedPatches]).toEqual([1, []])
  const places = check(cards[0].source, false).findings.map(cards[0].locate)
  const words = places.map(({ line, column }) => /^\w+/.exec(text.split('\n')[line - 1].slice(column - 1))?.[0])
  expect(words).toEqual(['fourth', 'third', 'second'])
})

it('makes a patch that does not apply an error at its block', () => {
  const { cards, failedPatches } = cardsInMarkdown('reply.md', `${namedFence(CARD, 'a')}\n${patchFence(block('{frist}', ''))}`)
  expect(cards[0].source.files['card.tsx']).toBe(`${CARD}\n`)
  expect(failedPatches).toMatchObject([
    { rule: 'failed-patch', file: 'reply.md', line: 11, fix: expect.stringContaining('{first}') },
  ])
})
