// Builds dist/sql: the query engine's worker, and DuckDB.
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { build, type BuildOptions } from 'esbuild'
import { type EnginePart, partPath } from '../../src/sql/parts.ts'
import type { Bundled } from './notices.ts'

const WASM = 'node_modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm'

async function writePart(part: EnginePart, bytes: Uint8Array): Promise<void> {
  // A gzip file ends with the size of its content. DuckDB takes seconds to compress, and changes size with every release.
  const old = part === 'duckdb.wasm' ? await readFile(partPath(part)).catch(() => undefined) : undefined
  if (old?.readUInt32LE(old.length - 4) !== bytes.length) await writeFile(partPath(part), await promisify(gzip)(bytes))
}

export async function buildSql(options: BuildOptions): Promise<Bundled> {
  const { metafile, outputFiles } = await build({
    ...options,
    entryPoints: ['src/sql/engine/worker.ts'],
    write: false,
    loader: { '.wasm': 'binary' },
    // Under Node, DuckDB would otherwise use the real disk and download its extensions.
    define: { ...options.define, process: 'undefined', 'globalThis.process': 'undefined', require: 'undefined' },
  })
  await mkdir('dist/sql', { recursive: true })
  await Promise.all([writePart('worker.js', outputFiles![0]!.contents), writePart('duckdb.wasm', await readFile(WASM))])
  return { metafile, holders: { sql: Object.keys(metafile!.inputs) } }
}
