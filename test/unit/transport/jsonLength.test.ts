import { expect, it } from 'vitest'
import { jsonLength } from '../../../src/utils/jsonLength.ts'

it.each([null, 'text', [1, 'a', [undefined, '中文']], { id: 7, value: { bytes: 'AQI='.repeat(1000) }, absent: undefined }])(
  'measures a value as its JSON would be (%#)',
  value => expect(jsonLength(value)).toBe(JSON.stringify(value).length),
)

it('counts the escape of every character that has one', () => {
  const characters = [...Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)), '\ud800', '😀']
  for (const text of characters.map(character => `a${character}`))
    expect(jsonLength({ text }), JSON.stringify(text)).toBe(JSON.stringify({ text }).length)
})
