import * as fc from 'effect/FastCheck'
import { expect, it } from 'vitest'
import { decode, encode } from '../../../src/frame/dsh/codec.ts'

const roundTrip = (value: unknown) => decode(encode(value)!)

it.each([
  [Number.NaN],
  [[Infinity, -Infinity, -0, undefined, null]],
  [{ big: 2n ** 70n, when: new Date(5), never: new Date(Number.NaN), pattern: /a+/gi }],
  [new Map([[Number.NaN, new Set([undefined, new Date(0)])]])],
  [[Uint8Array.of(1, 2), Float64Array.of(Number.NaN), BigInt64Array.of(3n), Uint8Array.of(9).buffer]],
  [{ $dsh: 'Set', value: [{ $dsh: 'Number', value: Infinity }] }],
  [undefined],
])('brings back %o', value => expect(roundTrip(value)).toStrictEqual(value))

it('writes JSON as JSON, and brings it back', () => {
  fc.assert(
    fc.property(fc.json(), json => {
      const value = JSON.parse(json)
      expect([encode(value), roundTrip(value)]).toEqual([JSON.stringify(value), value])
    }),
    { seed: 3 },
  )
})

it('reads what earlier releases stored, and any text of localStorage', () => {
  expect(decode('{"$dsh":"Map","value":[["a",{"$dsh":"Date","value":"1970-01-01T00:00:00.000Z"}]]}')).toEqual(
    new Map([['a', new Date(0)]]),
  )
  expect(decode('plain words')).toBe('plain words')
})
