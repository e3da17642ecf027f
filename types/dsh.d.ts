// The modules that a card can import. Use them with: /// <reference types="dsh-live-ui/cards" />
// A failed call rejects with an Error that has a stable `code` and a boolean `denied`; an aborted one, with an AbortError.
// Generated from src/capabilities by `npm run build types`.
// oxlint-disable typescript/triple-slash-reference -- an import would stop the declarations below from being global
/// <reference path="./ui.d.ts" />

declare module '$dsh/chat' {
  /**
   * Sends the text as the reader's own message, and starts a turn. Only the model gets `data`, as JSON of up to 100 KB.
   * It resolves with whether it was sent, and never rejects.
   */
  export function sendMessage(text: string, options?: { data?: unknown }): Promise<boolean>
  /** Answers the `ask_with_card` call that shows this card. It resolves with whether it was taken, and rejects if it is not JSON. */
  export function submit(value?: unknown): Promise<boolean>
  const members: { sendMessage: typeof sendMessage; submit: typeof submit }
  export default members
}

declare module '$dsh/fs' {
  export interface Entry {
    name: string
    type: 'file' | 'directory'
    size?: number
  }
  export interface ReadOptions {
    /** Any name that TextDecoder knows. UTF-8 unless given. */
    encoding?: string
  }
  export interface FileState {
    /** Empty while loading, and when there is an error. */
    text: string
    loading: boolean
    error?: Error & { code?: string; denied?: boolean }
  }
  export interface WriteOptions {
    /** The write fails as FS_CHANGED unless the file still holds this. A missing file counts as empty. */
    expect?: string | Uint8Array | null
  }
  /** Paths are relative to the chat's workspace. Reads stay inside it, unless the chat has Full access. */
  export function readFile(path: string, options?: ReadOptions): Promise<string>
  /** The file's text, read again whenever it changes. With no path, nothing is read. */
  export function useFile(path: string | null | undefined | false, options?: ReadOptions): FileState
  export function readBytes(path: string): Promise<Uint8Array>
  export function readdir(path: string): Promise<Entry[]>
  /** Runs under the chat's own sandbox policy, once the card's source is complete. */
  export function writeFile(path: string, content: string | ArrayBufferView | ArrayBuffer | Blob, options?: WriteOptions): Promise<void>
  const members: { readFile: typeof readFile; useFile: typeof useFile; readBytes: typeof readBytes; readdir: typeof readdir; writeFile: typeof writeFile }
  export default members
}

declare module '$dsh/data' {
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
  ): { rows: Result[]; columns: string[]; loading: boolean; error?: QueryError }
  const members: { query: typeof query; useQuery: typeof useQuery }
  export default members
}

declare module '$dsh/exec' {
  export interface Result {
    stdout: string
    stderr: string
    exitCode: number | null
    signal: string | null
    timedOut: boolean
    truncated: { stdout: boolean; stderr: boolean }
  }
  /** Runs in the workspace, under the chat's own sandbox policy. A non-zero exit resolves. */
  export function bash(command: string, options?: { signal?: AbortSignal }): Promise<Result>
  export type Piece = { stream: 'stdout' | 'stderr'; text: string } | { exitCode: number | null }
  /** As bash, with no time limit: output as it comes, and then one exit code, which is null after Stop. Leaving the loop kills it. */
  export function spawn(command: string, options?: { signal?: AbortSignal }): AsyncGenerator<Piece>
  const members: { bash: typeof bash; spawn: typeof spawn }
  export default members
}

declare module '$dsh/ai' {
  export interface Request {
    prompt: string
    system?: string
    signal?: AbortSignal
  }
  /** The answer of the chat's own model, in deltas. A failure midway throws, and leaving the loop stops the model. */
  export function streamText(request: string | Request): AsyncIterable<string>
  const members: { streamText: typeof streamText }
  export default members
}

declare module '$dsh/web' {
  export interface Source {
    url: string
    title?: string
    snippet?: string
    publishedAt?: string
  }
  export interface Result {
    content?: string
    sources: Source[]
    truncated: boolean
  }
  export function search(query: string, options?: { maxResults?: number; signal?: AbortSignal }): Promise<Result>
  const members: { search: typeof search }
  export default members
}

declare module '$dsh/tools' {
  export interface Result {
    /** The text blocks of `content`, joined by line breaks. */
    text: string
    content: { type: string; text?: string; data?: string; mimeType?: string }[]
    structuredContent?: unknown
  }
  /** Calls one of the chat's MCP tools, by its full name, once the reader has allowed it. A tool's own error rejects. */
  export function callTool(name: string, args?: Record<string, unknown>, options?: { signal?: AbortSignal }): Promise<Result>
  const members: { callTool: typeof callTool }
  export default members
}

declare module '$dsh/state' {
  /** As useState, but kept across reloads. A chat's inline cards share their keys; a canvas has its own. */
  export function usePersistedState<Value>(
    key: string,
    initial: Value | (() => Value),
  ): [Value, (next: Value | ((previous: Value) => Value)) => void]
  const members: { usePersistedState: typeof usePersistedState }
  export default members
}
