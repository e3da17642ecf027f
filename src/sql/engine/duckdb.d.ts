// The package leaves its synchronous browser build out of `exports`, so it is imported by path. It has the Node build's types.
declare module '*/duckdb-browser-blocking.mjs' {
  export * from '@duckdb/duckdb-wasm/blocking'
  import type { DuckDBRuntime, DuckDBFileInfo } from '@duckdb/duckdb-wasm/blocking'
  export const BROWSER_RUNTIME: DuckDBRuntime & { getFileInfo(module: unknown, file: number): DuckDBFileInfo | null }
}

/** The build inlines these. */
declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>
  export default bytes
}
