// $dsh/data from inside a real frame, on a fake host.
import { copyFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../support/browser.ts'

const TOTAL = `import { useQuery } from "$dsh/data"
export default function Total() {
  const [least, setLeast] = useState(0)
  const { rows, columns, loading, error } = useQuery("SELECT sum(n) AS total FROM 'a.csv' WHERE n >= ?", { params: [least] })
  return <button onClick={() => setLeast(least + 2)}>{loading ? "loading" : error ? error.code : columns + "=" + rows[0].total}</button>
}
const UNUSED = [1, 2, 3, 4, 5, 6, 7, 8, 9]`

test('useQuery follows its parameters and its file, from before that exists', async ({ cards }) => {
  const file = join(cards.host.workspace, 'a.csv')
  const frame = await cards.stream(TOTAL, { chunk: 8, every: 10 })
  await frame.getByText('FS_NOT_FOUND').waitFor()
  writeFileSync(file, 'n\n1\n2\n')
  await frame.getByText('total=3').click()
  await frame.getByText('total=2').waitFor()
  writeFileSync(`${file}.new`, 'n\n1\n2\n40\n')
  renameSync(`${file}.new`, file)
  await frame.getByText('total=42').waitFor()
  rmSync(file)
  await frame.getByText('FS_NOT_FOUND').waitFor()
  expect((await cards.view()).fault).toBeUndefined()
  expect(cards.errors).toEqual([])
})

const CONSOLE = `import { query } from "$dsh/data"
window.ask = (sql, options) => query(sql, options).catch(({ code, denied }) => ({ code, denied }))
export default () => <p>ready</p>`

test('reads every format, refuses what readFile would, and outlives a query that never ends', async ({ cards }) => {
  const { workspace } = cards.host
  for (const name of ['types.parquet', 'book.xlsx', 'app.db', 'app.db-wal'])
    copyFileSync(`test/fixtures/data/${name}`, join(workspace, name))
  writeFileSync(join(workspace, 'huge.csv'), '')
  truncateSync(join(workspace, 'huge.csv'), 500 * 1024 * 1024 + 1)
  writeFileSync(join(workspace, 'pieces.csv'), `n,text\n${`1,${'北'.repeat(100)}\n`.repeat(30_000)}`)
  const frame = await cards.show(CONSOLE)
  const ask = (sql: string, options?: object) => frame.locator('p').evaluate((_, given) => window.ask(...given), [sql, options])

  expect(await ask("FROM '../outside.csv'")).toEqual({ code: 'FS_SANDBOX_DENIED', denied: true })
  expect(await ask("FROM 'huge.csv'")).toEqual({ code: 'FS_TOO_LARGE', denied: false })

  const [all] = await Promise.all([
    ask("SELECT count(*) AS n FROM 'types.parquet', 'book.xlsx', users, 'pieces.csv'", {
      tables: { users: { from: 'app.db', table: 'users' } },
    }),
    frame.getByRole('progressbar').waitFor(),
  ])
  expect(all).toEqual([{ n: 2 * 2 * 2 * 30_000 }])
  expect(await frame.getByRole('progressbar').count()).toBe(0)

  // One call of one function, so that the worker cannot stop it between slices.
  const stuck = ask("SELECT levenshtein(repeat('a', 900000), repeat('b', 900000))")
  const behind = ask("SELECT count(*) AS n FROM 'book.xlsx'")
  expect(await stuck).toEqual({ code: 'SQL_TIMEOUT', denied: false })
  expect(await behind).toEqual([{ n: 2 }])
})
