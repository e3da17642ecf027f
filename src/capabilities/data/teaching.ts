// What the model is taught of $dsh/data, and its type declarations.
import { megabytes } from '../../contract/limits.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: '`useQuery(sql)` (live) and `query` run DuckDB SQL on CSV, JSON, Parquet, XLSX or SQLite files.',
  trigger: 'A question about a data file: the card queries it. Never paste its rows.',
  advice: () =>
    sentences(
      '`useQuery(sql, options?)` gives `{ rows, columns, loading, error }`, which Chart and DataTable take whole, with its loading and error. `rows` is [] at first. It runs again when its SQL, options or files change; a null `sql` runs nothing. `query` gives a promise of the rows.',
      `Look at a file's first lines before you query it (${megabytes(QUERY_LIMITS.fileBytes)} at most). Group and filter in SQL, with the reader's input in \`params\`, never in the text; a list works with \`IN ?\`.`,
      '`{ tables: { t: source } }` gives `FROM t`, for a `File`, an array of rows, or `{ from: "book.xlsx", sheet: "Q1" }` (also `table`, `encoding`).',
      'Dates come as ISO text, and nested JSON as structs and lists (`a.b`, `unnest(c)`). There are no JSON functions, time zones or globs.',
      'A dashboard that stays fresh is a script that rewrites a data file, and a canvas that queries it. If you have `schedule_create`, schedule "Run the script again": the canvas follows the file, with no timer.',
    ),
  example: `
import { useQuery } from "$dsh/data"
import { Chart, Choice } from "$dsh/ui"

export default function Revenue() {
  const [year, setYear] = useState(2025)
  const sales = useQuery("SELECT region, sum(amount) AS total FROM 'sales.csv' WHERE year(day) = ? GROUP BY 1 ORDER BY 2 DESC", { params: [year] })
  return <>
    <Chart type="bar" data={sales} x="region" y="total" unit="$" />
    <Choice label="Year" options={[2024, 2025]} value={year} onChange={setYear} />
  </>
}`,
}

export const declarations: string = `
/** Numbers are numbers, and dates ISO text. An integer that a number cannot hold exactly is text. */
// oxlint-disable-next-line typescript/no-explicit-any -- the query decides what a row holds
export type Row = Record<string, any>
/** A path in the workspace, a file that the reader chose, or rows. */
export type Source = string | Blob | readonly unknown[]
/** How to read a file, where its name and content do not settle that. */
export interface ReadOptions {
  /** Of an Excel file: a name, or a number from 1. */
  sheet?: string | number
  /** Of a SQLite file, or the key of the list in a JSON object. */
  table?: string
  encoding?: string
  format?: 'csv' | 'json' | 'jsonl'
  delimiter?: string
  quote?: string
  /** How many lines stand above the header. */
  skip?: number
  header?: boolean
  decimal?: '.' | ','
  dateOrder?: 'dmy' | 'mdy'
  /** The columns that stay text, or true for all. */
  text?: boolean | readonly string[]
}
/** Read options given here apply to every file of the query. */
export interface Options extends ReadOptions {
  /** A list binds ? and $1, and an object binds $name. */
  params?: readonly unknown[] | Record<string, unknown>
  tables?: Record<string, Source | (ReadOptions & { from: Source }) | null | undefined>
}
export interface QueryError extends Error {
  code: string
  denied: boolean
  /** In the SQL, counted from 1. */
  position?: { line: number; column: number }
}
/** DuckDB's SQL, read-only. FROM 'sales.csv' is a file in the workspace. */
export function query<Result = Row>(sql: string, options?: Options & { signal?: AbortSignal }): Promise<Result[]>
/** Runs again when its SQL, its options or its files change, and keeps the last rows meanwhile. With no SQL, nothing runs. */
export function useQuery<Result = Row>(
  sql: string | null | undefined | false,
  options?: Options,
): { rows: Result[]; columns: string[]; loading: boolean; error?: QueryError }`
