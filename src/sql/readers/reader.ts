// What every format's reader gives the engine.
import type { Pace } from '../engine/database.ts'
import type { QueryError } from '../types.ts'

export interface Column {
  readonly type: string
  /** Why it has this type, where that may surprise. */
  readonly note?: string
  /** The error of a query that uses it. Other columns are not affected. */
  readonly problem?: QueryError
  /** It has no name and no values: a spreadsheet's empty margin. */
  readonly isPadding?: boolean
}

export interface Loaded {
  /** A new table in the database. The column with index 3 is named `c3`. */
  readonly table: string
  readonly columns: ReadonlyMap<number, Column>
}

export interface Reader {
  readonly names: readonly string[]
  /** What else the author of a failed query should know of the file. */
  readonly note?: string
  /** Every row, with at least these columns. */
  readonly load: (wanted: readonly number[], pace: Pace) => Promise<Loaded>
  readonly close: () => void
}
