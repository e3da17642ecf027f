// @vitest-environment happy-dom
import * as FastCheck from 'effect/FastCheck'
import Papa from 'papaparse'
import { describe, expect, it } from 'vitest'
import { builtInProps, linkBuiltIn, readUnit } from '../../../src/assets/builtIn.ts'
import { check } from '../../../src/checker/check.ts'
import { BLOCKS } from '../../../src/contract/blocks.ts'
import { inlineSource } from '../../../src/contract/source.ts'
import { roundTicks } from '../../../src/frame/blocks/chart/labels.ts'
import { ColumnError, createModel } from '../../../src/frame/blocks/chart/model.ts'
import { changedWords, compare, readPatch } from '../../../src/frame/blocks/code/changes.ts'
import { createFormatter, parseNumber } from '../../../src/frame/blocks/shared/numbers.ts'
import { toCsv, toTsv } from '../../../src/frame/blocks/table/spreadsheet.ts'

describe('numbers', () => {
  it.each([
    ['1,200', 'en', 1200],
    ['1,200', 'de', 1.2],
    ['1.200', 'de', 1200],
    ['6,5', 'en', 6.5],
    ['0,125', 'en', 0.125],
    ['1.234,5', 'en', 1234.5],
    ['1 234,5', 'fr', 1234.5],
    ['12,34,567', 'en', 1234567],
    ['１２。５', 'zh', 12.5],
    ['٣٫٥', 'ar', 3.5],
    ['−$5k', 'en', -5000],
    ['1.1万', 'zh', 11000],
    ['70 kg', 'en', 70],
    ['3.', 'en', 3],
    ['.5', 'en', 0.5],
    ['2e3', 'en', 2000],
    ['-0', 'en', 0],
    ...['', '-', '.', '1e', '1.2.3', '1,2,3', 'abc', '0x10', '1e999', 'Infinity'].map(text => [text, 'en', undefined] as const),
  ])('reads %j in %s as %s', (text, locale, value) => expect(parseNumber(text, locale, 'kg')).toBe(value))

  it('reads back what each locale writes, and never gives NaN', () => {
    const locales = FastCheck.constantFrom('en', 'de', 'fr', 'de-CH', 'hi', 'zh', 'ar-EG', 'sv')
    const roundTrip = FastCheck.property(FastCheck.integer(), locales, FastCheck.string(), (thousandths, locale, noise) => {
      expect(parseNumber((thousandths / 1000).toLocaleString(locale), locale)).toBe(thousandths / 1000)
      expect(Number.isFinite(parseNumber(noise, locale) ?? 0)).toBe(true)
    })
    FastCheck.assert(roundTrip, { seed: 1, numRuns: 400 })
  })

  it.each([
    [{}, 1234.567, '1,234.57'],
    [{}, 0.000123456, '0.000123'],
    [{ unit: '$' }, -1896.2, '-$1,896.20'],
    [{ format: 'JPY' }, 1234.5, '¥1,235'],
    [{ format: 'percent' }, 0.1234, '12.3%'],
    [{ format: 'compact', unit: 'W' }, 1_250_000, '1.3M\u00a0W'],
    [{ digits: 1 }, -0.01, '0.0'],
    [{ unit: '$' }, 1 / 0, '—'],
  ])('writes %j of %d as %s', (props, value, text) => expect(createFormatter({ locale: 'en', ...props })(value)).toBe(text))
})

it('a spreadsheet gets text as text, and numbers as numbers', () => {
  const risky = ['=1+1', '+49 30', '-x', '@sum', ' =A1', '\tx', '007', '1e5', '3/4', '12345678901234567890']
  const safe = ['a,"b"\nc', '北京', '-5', 'a;=b']
  const csv = toCsv([[...risky, ...safe, -2.5]])
  expect(csv[0]).toBe('\ufeff')
  expect(Papa.parse(csv, { delimiter: ',' }).data[0]).toEqual([...risky.map(text => `'${text}`), ...safe, '-2.5'])
  expect(
    toTsv([
      ['a\tb', 1],
      ['=c', 2],
    ]),
  ).toBe(`"a\tb"\t1\n'=c\t2`)
})

describe('a chart', () => {
  const drawn = (rows, props) => createModel(rows, props, 'Other').points.map(({ x, values }) => [x, ...values])
  const rows = [
    { shop: 'A', day: '2026-03-02', cups: '0.1' },
    { shop: 'B', day: '2026-03-01', cups: 5 },
    { shop: 'A', day: '2026-03-01', cups: 0.2 },
  ]
  it('guesses its columns, and sums bars of one name', () =>
    expect(drawn(rows, {})).toEqual([
      ['A', 0.3],
      ['B', 5],
    ]))
  it("puts days in order in the reader's zone, with a series for each value of `by`", () =>
    expect(drawn(rows, { type: 'line', x: 'Day', by: 'shop' })).toEqual([
      [+new Date(2026, 2, 1), 0.2, 5],
      [+new Date(2026, 2, 2), 0.1, null],
    ]))
  it('keeps a spike when it thins a long line', () => {
    const points = drawn(
      Array.from({ length: 20_000 }, (_, index) => (index === 12_345 ? 99 : index % 7)),
      { type: 'line' },
    )
    expect(points.length).toBeLessThan(1600)
    expect(points).toContainEqual([12_346, 99])
  })
  it('has round ticks that cover its values closely', () =>
    expect([[0, 4340], [0.11, 0.38], [0, 2], [0], [-3]].map(values => roundTicks(values).join(' '))).toEqual([
      '0 1000 2000 3000 4000 5000',
      '0.1 0.2 0.3 0.4',
      '0 1 2',
      '0 1',
      '-3 -2 -1 0',
    ]))
  it('sums the smallest slices', () =>
    expect(drawn([1, 2, 3, 4, 5, 6, 7, 8, 9, -1], { type: 'pie' }).at(-1)).toEqual(['Other', 3]))
  it('refuses a column that is not there', () => expect(() => drawn(rows, { y: 'mugs' })).toThrow(ColumnError))
})

describe('a diff', () => {
  it('ignores line ends, and marks the changed word', () => {
    const lines = compare('\ufeffa\r\nlet b = 1\r\n', 'a\nlet b = 2')
    expect(lines.map(line => `${line.kind} ${line.number}`)).toEqual(['same 1', 'removed 2', 'added 2'])
    expect(
      changedWords(lines)
        .get(2)
        .filter(piece => piece.isChanged),
    ).toEqual([{ text: '2', isChanged: true }])
  })
  it("reads git's output, and a patch with no head", () => {
    const git =
      'diff --git a/x.sql b/x.sql\nindex 1..2 100644\n--- a/x.sql\n+++ b/x.sql\n@@ -4,2 +4,2 @@\n keep\n--- old comment\n+new\n'
    expect(readPatch(git).map(Object.values)).toEqual([
      ['note', 'x.sql'],
      ['note', '@@ -4,2 +4,2 @@'],
      ['same', 'keep', 4],
      ['removed', '-- old comment', 5],
      ['added', 'new', 5],
    ])
    expect(readPatch('-a\n+b').map(line => line.kind)).toEqual(['removed', 'added'])
  })
})

describe.each(BLOCKS)('$name', ({ name, example, notes }) => {
  it('is taught with props that it has', () => {
    const named = Array.from(notes.matchAll(/`(\w+)`/g), ([, prop]) => prop)
    expect(builtInProps('$dsh/ui', name).own).toEqual(expect.arrayContaining(named))
    const source = `import { ${name} } from "$dsh/ui"\nexport default () => ${example.replace('…', 'null')}`
    const rules = check(inlineSource(source, 'complete'), false).findings.map(finding => finding.rule)
    expect(rules.filter(rule => rule !== 'unbound-name')).toEqual([])
  })
  it("loads no other block's library", () => {
    const text = linkBuiltIn({ specifier: '$dsh/ui', names: [name] })
      .builtIn.map(id => readUnit(id).text)
      .join()
    const marks = {
      'recharts-wrapper': ['Chart'],
      'data-mermaid-version': ['Diagram'],
      powershell: ['Code', 'Diff'],
      DndDescribedBy: ['Sortable'],
      getSortedRowModel: ['DataTable'],
    }
    for (const [mark, users] of Object.entries(marks)) expect(text.includes(mark), mark).toBe(users.includes(name))
  })
})
