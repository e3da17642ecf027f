// The stated limits of queries.
const MB = 1024 * 1024

export const QUERY_LIMITS = {
  /** One file that a query reads. */
  fileBytes: 500 * MB,
  /** How much of a file travels in one call. A multiple of 3, so that the base64 of pieces can be joined. */
  pieceBytes: 3 * MB,
  /** How long one query may compute. Loading its files does not count. */
  ms: 20_000,
  /** Rows times columns, in one result. */
  values: 5_000_000,
  /** The tables and working memory of one card's engine. */
  memoryBytes: 1800 * MB,
  /** How long an engine is kept with no query. */
  idleMs: 300_000,
  /** The files in one exported page, together. */
  exportBytes: 200 * MB,
} as const
