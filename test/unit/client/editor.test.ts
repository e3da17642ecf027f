import { Text } from '@codemirror/state'
import { expect, it } from 'vitest'
import { changeBetween, diagnosticOf } from '../../../src/client/canvas/editor/positions.ts'

it('a change between any two texts gives the second, and leaves their common ends alone', () => {
  const texts = ['']
  for (let at = 0; texts[at]!.length < 4; at++) texts.push(`${texts[at]}a`, `${texts[at]}\n`)
  for (const before of texts) {
    for (const after of texts) {
      const { from, to, insert } = changeBetween(before, after)
      expect([from <= to, before.slice(0, from) + insert + before.slice(to)]).toEqual([true, after])
    }
  }
  expect(changeBetween('one two three', 'one 2 three')).toEqual({ from: 4, to: 7, insert: '2' })
})

it.each([
  [2, 5, '总数'],
  [2, 8, '<'],
  [1, 99, ''],
  [99, 1, 'let'],
])('a finding at %i:%i marks "%s"', (line, column, marked) => {
  const doc = Text.of(['// 😀', 'let 总数 <'])
  const { from, to } = diagnosticOf(doc, { file: '', line, column, rule: '', severity: 'error', message: '', fix: '' })
  expect(doc.sliceString(from, to)).toBe(marked)
})
