import * as fc from 'effect/FastCheck'
import { describe, expect, it } from 'vitest'
import { ArgumentReader, describeCall, namesCanvas } from '../../../src/node/canvas/arguments.ts'

const text = fc.oneof(fc.fullUnicodeString(), fc.stringOf(fc.constantFrom(...'"\\\n\r\t{}[],:u/\u0001')))
const asciiOnly = (json: string) => json.replace(/[\u0080-\uffff]/g, c => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)

describe('unfinished arguments', () => {
  it('give a growing prefix of the content, and the path only whole, however they are ordered and cut', () => {
    const call = fc.tuple(text, text, fc.jsonValue()).chain(([path, content, other]) => {
      const decoy = { file_path: 'decoy', content: 'decoy', other }
      const fields = Object.entries({ file_path: path, content, other, decoy, list: ['content', 'path'] })
      return fc.record({
        path: fc.constant(path),
        content: fc.constant(content),
        fields: fc.shuffledSubarray(fields, { minLength: 5 }),
      })
    })
    fc.assert(
      fc.property(call, fc.integer({ min: 1, max: 9 }), fc.boolean(), ({ path, content, fields }, size, escaped) => {
        const plain = JSON.stringify(Object.fromEntries(fields), null, size % 2)
        const json = escaped ? asciiOnly(plain) : plain
        const reader = new ArgumentReader()
        for (let at = 0; at < json.length; at += size) {
          reader.push(json.slice(at, at + size))
          if (!content.startsWith(reader.content ?? '') || (reader.path ?? path) !== path) return false
        }
        return reader.path === path && reader.content === content
      }),
      { seed: 6, numRuns: 400 },
    )
  })

  it('show content before its string has closed', () => {
    const reader = new ArgumentReader()
    reader.push('{"path": "a", "file_text": "one\\ntw\\u00')
    expect([reader.path, reader.content]).toEqual(['a', 'one\ntw'])
  })
})

it('tells calls apart by their arguments', () => {
  const calls = [
    { file_path: 'a', content: '' },
    { file_path: 'a', old_string: 'x', new_string: '' },
    { command: 'insert', path: 'a', insert_line: 1, new_str: 'x' },
    { command: 'view', path: 'a', file_text: null },
    { file_path: 'a', limit: 10 },
    'not an object',
  ]
  expect(calls.map(call => describeCall(call).writes)).toEqual([true, true, true, false, false, false])
})

it('finds a canvas in a command by its whole id', () => {
  const named = [
    'a.ui4a.tsx',
    'cat "x/a.ui4a.tsx"',
    'cd x\na.ui4a.tsx',
    'x\\a.ui4a.tsx',
    'canvases\\a\\next.ts',
    'data.ui4a.tsx a.ui4a.tsx',
  ]
  const others = ['cat data.ui4a.tsx', 'plan-a.ui4a.tsx', '词a.ui4a.tsx', 'x\\na.ui4a.tsx', 'canvases/ab/c.ts']
  expect([...named, ...others].filter(command => namesCanvas({ command }, 'a'))).toEqual(named)
})
