// How stored settings are read.
import * as fc from 'effect/FastCheck'
import * as Schema from 'effect/Schema'
import { expect, it } from 'vitest'
import { DEFAULT_SETTINGS, readSettings, SettingsValues } from '../../../src/contract/settings.ts'

it('gives the defaults for what is left out or empty', () => {
  expect(readSettings({ cdn: null })).toEqual({ values: DEFAULT_SETTINGS, problems: [] })
})

it('normalises URLs', () => {
  const network = [' HTTPS://Example.org:443/ ', 'https://example.org', 'http://localhost:8080', 'https://例え.test']
  expect(readSettings({ cdn: 'https://Mirror.test/esm/', network })).toMatchObject({
    values: {
      cdn: 'https://mirror.test/esm',
      network: ['https://example.org', 'http://localhost:8080', 'https://xn--r8jz45g.test'],
    },
    problems: [],
  })
})

it.each([
  ['exec', 'yes', 'ask'],
  ['exec', false, 'off'],
  ['ai', 'false', false],
  ['web', 0, false],
  ['shareState', 'no', false],
  ['modelTools', 'off', false],
  ['cdn', false, 'off'],
  ['cdn', 'esm.sh', 'off'],
  ['cdn', 'file:///etc', 'off'],
  ['network', 'https://example.org', []],
  ['repairRounds', -1, 2],
  ['repairRounds', 1.5, 2],
  ['repairRounds', 1000, 2],
])('names %s: %j, and uses %j', (key, found, used) => {
  const { values, problems } = readSettings({ [key]: found })
  expect(values).toEqual({ ...DEFAULT_SETTINGS, [key]: used })
  expect(problems).toMatchObject([{ key, found: JSON.stringify(found) }])
  expect(problems[0]?.message).toContain(`"${key}"`)
})

it.each([
  '*',
  'https://*.example.org',
  'example.org',
  'https://a.test/path',
  'https://a.test;b',
  "https://a'b",
  'https://u:p@a.test',
  'data:',
  7,
])('leaves %j out of the network, and keeps the rest', entry => {
  const { values, problems } = readSettings({ network: [entry, 'https://kept.test'] })
  expect([values.network, problems.map(problem => problem.found)]).toEqual([['https://kept.test'], [JSON.stringify(entry)]])
})

it('names a key that is no setting', () => {
  expect(readSettings({ exce: 'off' }).problems).toMatchObject([{ key: 'exce' }])
})

it('reads anything, and lets no character into an origin that means something in a CSP', () => {
  const origins = fc.array(
    fc.oneof(
      fc.webUrl(),
      fc.string().map(text => `https://${text}`),
    ),
  )
  const stored = fc.dictionary(fc.constantFrom(...Object.keys(DEFAULT_SETTINGS)), fc.oneof(fc.jsonValue(), origins))
  const property = fc.property(stored, config => {
    const { values } = readSettings(config)
    expect(Schema.is(SettingsValues)(values)).toBe(true)
    for (const origin of values.network) expect(origin).toMatch(/^https?:\/\/[a-z0-9.-]+(:\d+)?$/)
  })
  fc.assert(property, { seed: 7, numRuns: 200 })
})
