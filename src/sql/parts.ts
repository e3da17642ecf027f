// The engine as the build leaves it in dist/sql/, each part gzipped.

export const ENGINE_PARTS = ['worker.js', 'duckdb.wasm'] as const
export type EnginePart = (typeof ENGINE_PARTS)[number]

export const partPath = (part: EnginePart): string => `dist/sql/${part}.gz`

export function gunzip(pieces: readonly Uint8Array[]): Response {
  const stream = new ReadableStream<BufferSource>({
    start(controller) {
      for (const piece of pieces) if (piece.length > 0) controller.enqueue(piece as Uint8Array<ArrayBuffer>)
      controller.close()
    },
  })
  return new Response(stream.pipeThrough(new DecompressionStream('gzip')))
}
