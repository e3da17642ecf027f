import { expect, test } from 'vitest'
import { bindQueries } from '../../../src/checker/sql/bindQueries.ts'
import { inlineSource } from '../../../src/contract/source.ts'
import { project } from '../../support/cli.ts'

const CARD = `import { query, useQuery } from "$dsh/data"
const WRONG = \`SELECT region
  FROM 'sales.csv' WHERE amuont > ?\`
export default function Card({ sql, file }) {
  useQuery("SELECT sum(amount) FROM 'sales.csv' WHERE day >= ? AND region IN ? LIMIT ?", { params: [sql, [], 1] })
  useQuery(WRONG, { params: [1] })
  useQuery("SELECT sum(region) FROM t", { tables: { t: { from: "sales.csv" } } })
  useQuery("SELECT nope FROM t", { tables: { t: file } })
  useQuery("SELECT nope FROM ?", { params: [file] })
  useQuery(sql)
  query("SELECT nope FROM 'later.csv'")
  query("PIVOT 'sales.csv' ON region")
  query("SELECT count(*) FROM range(1000000000000000)")
  return null
}`

test('binds literal queries without running them, and names those that it cannot', async () => {
  const { path } = project({ 'sales.csv': 'region,amount,day\nNorth,1,2024-01-25\n' })
  const { findings, skipped } = await bindQueries(inlineSource(CARD, 'complete'), path('.'))
  expect(findings).toMatchObject([
    {
      rule: 'sql',
      line: 3,
      column: 26,
      message: expect.stringContaining('"amuont"'),
      fix: expect.stringContaining('"amount" BIGINT'),
    },
    { rule: 'sql', line: 7, column: 20, message: expect.stringContaining('sum(VARCHAR)') },
  ])
  expect(skipped).toContainEqual({ what: '2 of the queries', why: 'they are put together as the card runs' })
  expect(skipped).toContainEqual({ what: 'the query at line 11', why: 'there is no file "later.csv"' })
})
