import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { workspace } from './support.ts'

const { write, query, rowsOf } = workspace()
for (const name of ['types.parquet', 'book.xlsx', 'app.db', 'app.db-wal']) write(name, readFileSync(`test/fixtures/data/${name}`))

test('Parquet', async () => {
  const empty = { name: null, day: null, local: null, instant: null, tags: [], place: null }
  expect(await query("FROM 'types.parquet'")).toEqual([
    {
      id: '1',
      name: '北京',
      price: 1234.57,
      day: '2024-01-25',
      local: '2024-01-25T10:30:00',
      instant: '2024-01-25T10:30:00Z',
      tags: ['a', 'b'],
      place: { x: 1.5 },
    },
    { id: '1152921504606846976', price: -0.07, ...empty },
  ])
})

test('Excel: the first sheet that holds a table, or the one that is named', async () => {
  expect(await query("FROM 'book.xlsx'")).toEqual([
    { id: '007', amount: 1234.5, day: '2024-01-25', at: '2024-01-25T10:30:00', opens: '09:15:00', paid: true },
    { id: '12345678901234567890', amount: 0.3, day: '2024-02-03', at: '2024-02-03T00:00:00', opens: '18:00:00', paid: false },
  ])
  expect(await query('FROM t', { tables: { t: { from: 'book.xlsx', sheet: '目标' } } })).toEqual([{ goal: 5 }])
  expect(await query("FROM read_xlsx('book.xlsx', sheet = 3)")).toEqual([{ goal: 5 }])
  await expect(query("SELECT goal FROM 'book.xlsx'")).rejects.toThrow('Its sheets are: "Empty", "Sales", "目标"')
})

test('SQLite, with the rows that are still in its write-ahead log', async () => {
  expect(await query('FROM t', { tables: { t: { from: 'app.db', table: 'users' } } })).toEqual([
    { id: 1, name: 'Zoe', joined: '2024-01-25', score: 1.5 },
    { id: 2, name: 'Ann', joined: null, score: 2 },
  ])
  expect(await query('SELECT text FROM t', { tables: { t: { from: 'app.db', table: 'notes' } } })).toEqual([])
  await expect(query("FROM 'app.db'")).rejects.toThrow(/option table.*users, notes/)
})

const LINES = [
  '{"id": 12345678901234567890, "user": {"name": "Ann", "tags": ["a"]}, "n": 1}',
  '{"id": 7, "n": 2.5, "day": "2024-01-25"}',
]

test.each([
  ['a.json', `\ufeff[${LINES.join(',\r\n')}]`],
  ['a.jsonl', `${LINES.join('\r\n\r\n')}\r\n`],
  ['list.jsonl', `[\n${LINES.join(',\n')}\n]`],
  ['python.jsonl', LINES.join('\n').replace('"n": 1', '"n": 1, "day": NaN')],
  ['lines.json', LINES.join('\n')],
])('%s', async (path, content) => {
  expect(await rowsOf(content, {}, path)).toEqual([
    { id: '12345678901234567890', user: { name: 'Ann', tags: ['a'] }, n: 1, day: null },
    { id: '7', user: null, n: 2.5, day: '2024-01-25' },
  ])
  expect(await query(`SELECT t.user.name, month(max(day) OVER ()) AS m FROM '${path}' t LIMIT 1`)).toEqual([
    { name: 'Ann', m: 1 },
  ])
})

test('a list inside a JSON object', async () => {
  write('wrapped.json', '{"count": 1, "items": [{"n": 4}]}')
  await expect(query("SELECT n FROM 'wrapped.json'")).rejects.toThrow('table: "items"')
  expect(await query('FROM t', { tables: { t: { from: 'wrapped.json', table: 'items' } } })).toEqual([{ n: 4 }])
})

test.each([
  ['a.jsonl', '{"a": 1}\n\n{"a":\n', /Line 3 of "a.jsonl"/],
  ['a.json', '[1,', /"a.json" is not JSON/],
  ['a.xlsx', 'a,b\n', /not in Excel's format/],
  ['a.xlsx', readFileSync('test/fixtures/data/book.xlsx').subarray(0, 900), /"a.xlsx" cannot be read/],
  ['a.parquet', readFileSync('test/fixtures/data/types.parquet').subarray(0, 900), /"a.parquet" cannot be read/],
])('a damaged %s is named', async (path, content, message) => {
  await expect(rowsOf(content, {}, path)).rejects.toMatchObject({ code: 'DATA_INVALID', message: expect.stringMatching(message) })
})
