import * as fc from 'effect/FastCheck'
import { expect, test } from 'vitest'
import { withItem, without, withValue } from '../../../src/cli/doctor/edit.ts'

const LAYOUTS = [
  (value: object) => `${JSON.stringify(value, null, 2)}\n`,
  (value: object) => JSON.stringify(value, null, '\t'),
  (value: object) => `${JSON.stringify(value, null, 4)}\n`.replaceAll('\n', '\r\n'),
  (value: object) => JSON.stringify(value),
]

test('an edit of JSON gives what the file would be in its own layout', () => {
  const key = fc.stringMatching(/^[a-z@][a-z/# :"汉-]{0,8}$/)
  const record = fc.dictionary(key, fc.string(), { maxKeys: 3, noNullPrototype: true })
  const property = fc.property(
    record,
    record,
    fc.array(key, { maxLength: 3 }),
    fc.constantFrom(...LAYOUTS),
    (a, b, list, print) => {
      const file = (fields: object) => print({ Name: 'x', ...fields })
      const text = file({ A: a, List: list })
      expect(withValue(text, ['A', 'New'], 'v')).toBe(file({ A: { ...a, New: 'v' }, List: list }))
      expect(withValue(text, ['B', 'C', 'New'], 'v')).toBe(file({ A: a, List: list, B: { C: { New: 'v' } } }))
      expect(withItem(text, ['List'], 'v')).toBe(file({ A: a, List: [...list, 'v'] }))
      expect(withItem(text, ['B', 'List'], 'v')).toBe(file({ A: a, List: list, B: { List: ['v'] } }))
      const { Old: _, ...rest } = { ...a, Old: 'v', ...b }
      expect(without(file({ A: { ...a, Old: 'v', ...b } }), ['A', 'Old'])).toBe(file({ A: rest }))
    },
  )
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('a list written on one line stays on one line', () => {
  expect(withItem('{\n  "a": ["x", "y"]\n}', ['a'], 'z')).toBe('{\n  "a": ["x", "y", "z"]\n}')
})

test.each(['\n', '\r\n'])('an edit of YAML keeps comments, expressions and the line ending %j', newline => {
  const lines = (...all: string[]) => all.join(newline) + newline
  const patch = (value: string) =>
    lines('# mine', '- id: a', `  disabled: ${value} # for now`, '  config: { x: !!js process.cwd() }')
  expect(withValue(patch('true'), [0, 'disabled'], false)).toBe(patch('false'))

  const path = ['overrides', 'p']
  expect(without(lines('overrides:', '  p: 1', '  # why q', '  q: 2'), path)).toBe(lines('overrides:', '  # why q', '  q: 2'))
  expect(without(lines('overrides:', '  q: 2', "  'p': x # old"), path)).toBe(lines('overrides:', '  q: 2', '  # old'))
  expect(without(lines('a: 1', 'overrides:', '  p: link:../p', '', 'b: 2'), path)).toBe(lines('a: 1', '', 'b: 2'))
  expect(without(lines('overrides: { p: 1, q: 2 }'), path)).toBe(lines('overrides: { q: 2 }'))
})

test('an edit of YAML that starts with a byte order mark is the same edit', () => {
  expect(withValue('\ufeff- id: a\n  disabled: true\n', [0, 'disabled'], false)).toBe('\ufeff- id: a\n  disabled: false\n')
  expect(without('\ufeffoverrides:\n  p: 1\nb: 2\n', ['overrides', 'p'])).toBe('\ufeffb: 2\n')
})
