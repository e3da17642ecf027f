// What the model is taught of $dsh/data, and its type declarations.
import { megabytes } from '../../contract/limits.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary:
    '`useQuery("SELECT … FROM \'sales.csv\'")` gives live `{ rows, loading, error }`: DuckDB SQL on CSV, JSON, Parquet, XLSX or SQLite.',
  trigger: 'The reader asks about a data file: the card queries it. Never paste its rows.',
  advice: () =>
    sentences(
      "`useQuery(sql, options?)` gives `{ rows, columns, loading, error }`, and runs again when its SQL, its options or its files change; a null `sql` runs nothing. `query(sql, options?)` gives a promise of the rows. `FROM 'sales.csv'` is a workspace file",
      `of up to ${megabytes(QUERY_LIMITS.fileBytes)}. Look at its first lines before you write the query. Group, filter and \`LIMIT\` in SQL, and show \`error.message\`.`,
      'Put what the reader chose in `params`, never into the SQL text: `{ params: [region] }` binds `?`, and a list works with `IN ?`.',
      '`tables` names other sources: `{ tables: { t: file } }` with a `File` that the reader chose, an array of rows, `{ from: "book.xlsx", sheet: "Q1" }`, `{ from: "app.db", table: "users" }` or `{ from: "old.csv", encoding: "gbk" }`, then `FROM t`.',
      'Delimiters, titles, `1,234.50` and dates are recognised, and an error names any option that is needed. Numbers come as numbers and dates as ISO text. Nested JSON is structs and lists (`a.b`, `unnest(c)`). There are no JSON functions, time zones or globs.',
      'For a dashboard that stays fresh, write a script that rewrites the data file, and a canvas that reads it with `useQuery`. If you have `schedule_create`, schedule "Run the script again": the open dashboard follows the file, with no timer and no edit.',
    ),
  example: `
import { useState } from "react"
import { useQuery } from "$dsh/data"

export default function Revenue() {
  const [search, setSearch] = useState("")
  const { rows, loading, error } = useQuery(
    "SELECT region, sum(amount) AS total FROM 'sales.csv' WHERE product ILIKE ? GROUP BY region ORDER BY total DESC LIMIT 20",
    { params: ["%" + search + "%"] },
  )
  return (
    <div aria-busy={loading} className="grid gap-2">
      <input aria-label="Product" placeholder="Product" value={search} onChange={event => setSearch(event.target.value)} className="rounded-lg border border-line-2 px-3 py-2" />
      {error && <p className="whitespace-pre-wrap text-danger">{error.message}</p>}
      {rows.map(({ region, total }) => (
        <p key={region} className="flex justify-between tabular-nums">{region} <b>{total.toLocaleString()}</b></p>
      ))}
    </div>
  )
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
