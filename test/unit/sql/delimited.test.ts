import { expect, test } from 'vitest'
import { workspace } from './support.ts'

const { rowsOf, query, write } = workspace()

const CLEAN = 'id,name,amount,day\n007,北京,1234.5,2024-01-25\n12345678901234567890,"Two\nlines, ""quoted""",-20,2024-02-03\n'
const ROWS = [
  { id: '007', name: '北京', amount: 1234.5, day: '2024-01-25' },
  { id: '12345678901234567890', name: 'Two\nlines, "quoted"', amount: -20, day: '2024-02-03' },
]
const separated = (delimiter: string) => CLEAN.replace(/,(?! )/g, delimiter)
const amounts = (first: string, second: string, text = CLEAN) => text.replace('1234.5', first).replace('-20', second)
const days = (first: string, second: string) => CLEAN.replace('2024-01-25', first).replace('2024-02-03', second)

test.each(
  Object.entries({
    clean: CLEAN,
    semicolons: separated(';'),
    tabs: separated('\t'),
    bars: separated('|'),
    'spaces after commas': separated(', '),
    'a BOM': `\ufeff${CLEAN}`,
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    'mixed line ends': CLEAN.replace('\n', '\r\n'),
    'no last line end': CLEAN.trimEnd(),
    'empty rows': `\n${CLEAN.replace('\n123', '\n\n,,,\n  \n123')},,,\n\n`,
    'a title': `Sales report\n${CLEAN}`,
    'a padded title': `Sales report,,,\nExported,2024-03-01,,\n,,,\n${CLEAN}`,
    'a title with commas over semicolons': `Sales, by region, 2024\n\n${separated(';')}`,
    'empty columns at the right': CLEAN.replace(/(day|25|03)\n/g, '$1,,\n'),
    "Excel's sep line": `sep=;\n${separated(';')}`,
    "Excel's Unicode text": Buffer.from(`\ufeff${separated('\t').replaceAll('\n', '\r\n')}`, 'utf16le'),
    'full-width digits': amounts('１２３４．５', '-20'),
    thousands: amounts('"1,234.50"', '-20.00'),
    accounting: amounts('"$1,234.50"', '($20.00)'),
    'decimal commas': amounts('1.234,50 €', '-20,00 €', separated(';')),
    'spaced thousands': amounts('1\u00a0234,5', '−20', separated(';')),
    'American dates': days('1/25/2024', '2/3/2024'),
    'British dates': days('25/01/24', '03/02/24'),
    'German dates': days('25.01.2024', '03.02.2024'),
    'Chinese dates': days('2024/1/25', '2024年2月3日'),
    'named months': days('25-Jan-24', '"February 3, 2024"'),
  }),
)('%s', async (_, content) => {
  expect(await rowsOf(content)).toEqual(ROWS)
})

test.each([
  ['1/25/2024 3:04 PM\n2/3/2024 9:00:05 AM', ['2024-01-25T15:04:00', '2024-02-03T09:00:05']],
  ['2024-01-25 10:00\n2024-01-26', ['2024-01-25T10:00:00', '2024-01-26T00:00:00']],
  ['2024-01-25T10:00:00+02:00\n2024-01-25T10:00:00.5Z', ['2024-01-25T08:00:00Z', '2024-01-25T10:00:00.500Z']],
  ['2024-02-30\n2024-02-01', ['2024-02-30', '2024-02-01']],
  ['1\nN/A\n3', [1, null, 3]],
  ['NA\nEU', ['NA', 'EU']],
  ['12.5%\n7%', [0.125, 0.07]],
  ['$1\n€2', ['$1', '€2']],
  ['+4915112345678\n+4915112345679', ['+4915112345678', '+4915112345679']],
  ['TRUE\nfalse', [true, false]],
  ['1,5\n2,25', [1.5, 2.25]],
  ['1.2.10\n1.3.11', ['1.2.10', '1.3.11']],
])('a column of %j', async (cells, values) => {
  expect(await rowsOf(`value\n${cells}\n`)).toEqual(values.map(value => ({ value })))
})

test('keeps the first row of a file with no header, and takes years for headings', async () => {
  expect(await rowsOf('a,1\nb,2\n')).toEqual([
    { column0: 'a', column1: 1 },
    { column0: 'b', column1: 2 },
  ])
  expect(await rowsOf('country,2023,2024\nPeru,1,2\n')).toEqual([{ country: 'Peru', 2023: 1, 2024: 2 }])
  expect(await rowsOf(',a,A\n0,x,y\n1,z\n')).toEqual([
    { column0: 0, a: 'x', A_1: 'y' },
    { column0: 1, a: 'z', A_1: null },
  ])
  expect([await rowsOf('a,b\n'), await rowsOf('')]).toEqual([[], []])
})

test('what is ambiguous names the option that settles it, and costs only its own column', async () => {
  const dates = 'day,n\n01/02/2024,1\n'
  await expect(rowsOf(dates)).rejects.toMatchObject({
    code: 'DATA_AMBIGUOUS',
    message: expect.stringMatching(/"day".*01\/02\/2024.*dateOrder/),
  })
  expect(await query("SELECT sum(n) n FROM 'file.csv'")).toEqual([{ n: 1 }])
  expect(await query('FROM t', { tables: { t: { from: 'file.csv', dateOrder: 'mdy' } } })).toEqual([{ day: '2024-01-02', n: 1 }])
  await expect(rowsOf('a;b\nx;1.234\n')).rejects.toThrow('decimal: ","')
  expect(await rowsOf('a;b\nx;1.234\n', { decimal: ',' })).toEqual([{ a: 'x', b: 1234 }])
  expect(await rowsOf('a;b\n0,5;1.234\n')).toEqual([{ a: 0.5, b: 1234 }])
})

test('GBK needs its encoding', async () => {
  write('gbk.csv', Buffer.from('b3c7cad00ab1b1bea90a', 'hex'))
  await expect(query("FROM 'gbk.csv'")).rejects.toMatchObject({
    code: 'DATA_ENCODING',
    message: expect.stringContaining('encoding: "gbk"'),
  })
  expect(await query('FROM t', { tables: { t: { from: 'gbk.csv', encoding: 'gbk' } } })).toEqual([{ 城市: '北京' }])
})

test('a broken row is named, never dropped', async () => {
  await expect(rowsOf('Title\n\na,b\n1,x\n2,y,z\n3,w\n')).rejects.toThrow(/Row 5 of "file.csv" has more values/)
  await expect(rowsOf('a,b\n1,"x\n2,y\n')).rejects.toThrow(/Row 2 .* quote/)
  expect(await rowsOf('a,b\n1,5" nail\n')).toEqual([{ a: 1, b: '5" nail' }])
})
