// What the parts of the query engine say to each other. Nothing here imports Effect, since most of it runs in a card's frame.
import type { Failure } from '../contract/errors.ts'
import { QUERY_LIMITS } from './limits.ts'

/** How to read a file, where its name and content do not settle that. */
export interface ReadOptions {
  readonly format?: string
  readonly sheet?: string | number
  readonly table?: string
  readonly encoding?: string
  readonly delimiter?: string
  readonly quote?: string
  /** How many lines stand above the header. */
  readonly skip?: number
  readonly header?: boolean
  readonly decimal?: '.' | ','
  readonly dateOrder?: 'dmy' | 'mdy'
  /** The columns that stay text, or `true` for all. */
  readonly text?: boolean | readonly string[]
}

export type Row = Record<string, unknown>

export interface Result {
  readonly columns: string[]
  readonly rows: Row[]
}

/** `journal` is the write-ahead log beside a SQLite file. */
export type Content = { readonly pieces: Uint8Array[]; readonly journal?: Uint8Array[] } | { readonly rows: readonly unknown[] }

export interface Source {
  /** The path, or what else messages should call it. */
  readonly name: string
  readonly options: ReadOptions
  readonly content: Content
}

/** The stretch from `start` to `end` of the author's SQL runs as `text`. */
export interface Edit {
  readonly start: number
  readonly end: number
  readonly text: string
}

export interface Statement {
  readonly sql: string
  readonly edits: readonly Edit[]
  /** Every name in the SQL, in lower case. */
  readonly words: readonly string[]
  /** The id of the source behind each view that the edited SQL reads. */
  readonly views: Readonly<Record<string, number>>
  /** Only check it against its tables. */
  readonly bindOnly?: boolean
}

export type ToEngine =
  | { readonly type: 'start'; readonly wasm: Uint8Array[] }
  | { readonly type: 'add'; readonly id: number; readonly source: Source }
  | { readonly type: 'drop'; readonly id: number }
  | { readonly type: 'run'; readonly id: number; readonly statement: Statement }
  | { readonly type: 'cancel'; readonly id: number }

export type FromEngine =
  | { readonly type: 'result'; readonly id: number; readonly result: Result }
  | { readonly type: 'failure'; readonly id: number; readonly failure: QueryFailure }
  /** The engine's thread now works on this query, or with no id, on none. */
  | { readonly type: 'working'; readonly id?: number }
  /** The engine cannot go on. */
  | { readonly type: 'broken'; readonly message: string }

export interface QueryFailure extends Failure {
  /** In the author's SQL, counted from 1. */
  readonly position?: { readonly line: number; readonly column: number }
}

export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'SQL_ERROR'
  | 'SQL_READ_ONLY'
  | 'SQL_TIMEOUT'
  | 'SQL_TOO_LARGE'
  | 'DATA_AMBIGUOUS'
  | 'DATA_ENCODING'
  | 'DATA_INVALID'
  | 'ENGINE_FAILED'
  | 'FS_TOO_LARGE'
  | 'FS_CHANGED'

export class QueryError extends Error implements QueryFailure {
  readonly denied = false
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly position?: QueryFailure['position'],
  ) {
    super(message)
  }
}

export const timedOut = (): QueryError =>
  new QueryError(
    'SQL_TIMEOUT',
    `The query was stopped after ${QUERY_LIMITS.ms / 1000} s. Look for a join with no condition, or a recursion with no end.`,
  )

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** The sentence that shows how to give a file an option. `option` is source text, such as `encoding: "gbk"`. */
export const optionHint = (name: string, option: string): string =>
  `Query it as FROM t, with { tables: { t: { from: ${JSON.stringify(name)}, ${option} } } }.`
