import { expect, test } from 'vitest'
import { workspace } from './support.ts'

const { write, query, reads } = workspace()
write('data/sales.csv', 'region,amount,day\nNorth,10.5,2024-01-05\nSouth,20,2024-02-10\nNorth,1,2024-02-11\n')
write('sales.csv', 'region,boss\nNorth,Ann\n')

test.each([
  "SELECT count(*) AS n FROM 'data/sales.csv';",
  'select count(*) n from "data/sales.csv" -- FROM \'other.csv\'',
  "/* a /* nested */ FROM 'x.csv' */ SELECT count(sales.region) n FROM 'data/sales.csv'",
  "WITH sales AS (FROM 'data/sales.csv') SELECT count(*) n FROM sales",
  "SELECT count(*) n FROM read_csv_auto('data/sales.csv', header = true, delim=',')",
  "SELECT count(*) n FROM 'data/sales.csv' a LEFT JOIN sales.csv b USING (region)",
  "SELECT count(*) n FROM 'data/sales.csv' a, 'sales.csv' b WHERE a.region IS DISTINCT FROM 'x.csv'",
  "SELECT count(*) n FROM 'data/sales.csv' WHERE extract(year FROM day) = 2024 AND trim('x' FROM 'a.csv') <> '?'",
  "SELECT count(*) n FROM (SUMMARIZE 'data/sales.csv')",
  "SELECT count(*) n FROM 'data/sales.csv' WHERE day < current_date - 30 AND day < now() - INTERVAL 1 DAY AND day < current_timestamp",
])('finds the files of %s', async sql => {
  expect(await query(sql)).toEqual([{ n: 3 }])
})

test('pivots', async () => {
  expect(await query("PIVOT (SELECT region, amount FROM 'data/sales.csv') ON region USING sum(amount)")).toEqual([
    { North: 11.5, South: 20 },
  ])
})

test('binds parameters as values, never as SQL', async () => {
  const text = "'); DROP TABLE x; -- \\ \0 ? 北"
  const date = new Date('2024-01-05T10:00:00Z')
  expect(await query('SELECT ? a, 1-? b, ? c, ? d, ? e, ? f', { params: [text, -2, null, true, date, [1, 2]] })).toEqual([
    { a: text, b: 3, c: null, d: true, e: '2024-01-05T10:00:00Z', f: [1, 2] },
  ])
  const count = async (where: string, params: never) =>
    (await query(`SELECT count(*) n FROM 'data/sales.csv' WHERE ${where}`, { params }))[0]!.n
  expect(await count('region IN ? AND day >= ?', [['North', 'East'], '2024-02-01'] as never)).toBe(1)
  expect(await count('region IN (?)', [['North', 'South']] as never)).toBe(3)
  expect(await count('region IN ?', [[]] as never)).toBe(0)
  expect(await count('$r IS NULL OR region = $r', { r: 'South' } as never)).toBe(1)
  expect(await query('SELECT boss FROM ? LIMIT ?', { params: ['sales.csv', 1] })).toEqual([{ boss: 'Ann' }])
  await expect(query('SELECT ?, ?', { params: [1] })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    position: { line: 1, column: 11 },
  })
})

test('gives numbers as numbers and dates as ISO text', async () => {
  const [row] =
    await query(`SELECT sum(2) a, -1.50 b, 9007199254740993 c, DATE '1969-12-31' d, TIMESTAMP '2024-01-05 10:00:00.25' e,
    TIME '10:30:00' f, INTERVAL '1 day 90 minutes' g, {x: [1::BIGINT, NULL], y: DATE '2024-01-01'} h, MAP {'k': 1} i, 'a'::ENUM('a') j, 1 AS a`)
  expect(row).toEqual({
    a: 2,
    b: -1.5,
    c: '9007199254740993',
    d: '1969-12-31',
    e: '2024-01-05T10:00:00.250',
    f: '10:30:00',
    g: 'P1DT1H30M',
    h: { x: [1, null], y: '2024-01-01' },
    i: { k: 1 },
    j: 'a',
    a_1: 1,
  })
})

test('reads rows, files that the reader chose, and paths under other names', async () => {
  const tables = {
    goals: [{ region: 'North', goal: 5 }],
    chosen: new File(['region;x\nNorth;7\n'], 'a.csv'),
    s: 'sales.csv',
    unused: null,
  }
  expect(await query('SELECT boss, goal, x FROM s JOIN goals USING (region) JOIN chosen USING (region)', { tables })).toEqual([
    { boss: 'Ann', goal: 5, x: 7 },
  ])
  expect(await query('SELECT sum(goal) n FROM goals', { tables: { goals: [{ goal: 1 }, { goal: 2.5 }, {}] } })).toEqual([
    { n: 3.5 },
  ])
})

test('an error has its place in the SQL as written, and the columns', async () => {
  const failing = query("SELECT '北', ? FROM 'data/sales.csv'\nWHERE ? = regoin", { params: ['a long value', 'another'] })
  await expect(failing).rejects.toMatchObject({ code: 'SQL_ERROR', denied: false, position: { line: 2, column: 11 } })
  await expect(failing).rejects.toThrow(/"regoin" not found[^]*"region" VARCHAR, "amount" DOUBLE, "day" DATE/)
  await expect(query("SELECT '北' FROM 'sales.csv' WHERE WHERE")).rejects.toMatchObject({ position: { line: 1, column: 35 } })
  write('stray.csv', 'n\n1\n2\npending\n')
  await expect(query("SELECT sum(n) FROM 'stray.csv'")).rejects.toThrow('"n" VARCHAR (text, since it holds "pending")')
  await expect(query('SELECT to_json(1)')).rejects.toThrow('JSON functions are not available')
})

test.each([
  "COPY (SELECT 1) TO 'out.csv'",
  'CREATE TABLE a (b INT)',
  'SELECT 1; SELECT 2',
  'INSTALL json',
  'WITH a AS (SELECT 1) DELETE FROM t',
])('only reads: %s', async sql => {
  await expect(query(sql, { tables: { t: 'sales.csv' } })).rejects.toMatchObject({ code: 'SQL_READ_ONLY' })
})

test('loads a file once, until it changes', async () => {
  const total = async () => (await query("SELECT sum(n) n FROM 'once.csv'"))[0]!.n
  write('once.csv', 'n\n1\n')
  expect([...(await Promise.all([total(), total()])), await total()]).toEqual([1, 1, 1])
  write('once.csv', 'n\n2\n')
  expect(await total()).toBe(2)
  expect(reads.filter(path => path === 'once.csv')).toHaveLength(2)
})

test('a newer query overtakes an endless one, which an abort ends', async () => {
  const stop = new AbortController()
  const endless = query('SELECT sum(a.range * b.range) FROM range(1000000) a, range(1000000) b', {}, stop.signal)
  await new Promise(resolve => setTimeout(resolve, 100))
  expect(await query('SELECT 1 n')).toEqual([{ n: 1 }])
  stop.abort()
  await expect(endless).rejects.toMatchObject({ name: 'AbortError' })
})

test('a result past the limit is refused, not cut', async () => {
  await expect(query('FROM range(1000000000000)')).rejects.toMatchObject({ code: 'SQL_TOO_LARGE' })
})

test('a large file gives the same answers whichever columns are loaded first, by the last row too', async () => {
  const rows = Array.from({ length: 60_000 }, (_, at) => `${at + 1},${at % 7},,01/02/2024,"${'x'.repeat(50)}\r\n北"`)
  write('large.csv', ['id,n,late,day,note', ...rows, '007,1.5,3,25/02/2024,last'].join('\r\n'))
  expect(await query("SELECT count(*) AS count FROM 'large.csv'")).toEqual([{ count: 60_001 }])
  expect(await query("FROM 'large.csv' OFFSET 59999")).toEqual([
    { id: '60000', n: 2, late: null, day: '2024-02-01', note: `${'x'.repeat(50)}\n北` },
    { id: '007', n: 1.5, late: 3, day: '2024-02-25', note: 'last' },
  ])
})
