// The package leaves its synchronous browser build out of `exports`, so it is imported by path. It has the Node build's types.
declare module '*/duckdb-browser-blocking.mjs' {
  export * from '@duckdb/duckdb-wasm/blocking'
}

/** The build inlines these. */
declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>
  export default bytes
}
