// Builds dist/sql: the query engine's worker, and DuckDB.
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { build, type BuildOptions, type Plugin } from 'esbuild'
import { type EnginePart, partPath } from '../../src/sql/parts.ts'
import type { Bundled } from './notices.ts'

const WASM = 'node_modules/@duckdb/duckdb-wasm/dist/duckdb-eh.wasm'

/** read-excel-file would unpack each large sheet in a further worker. The engine is off the card's thread already. */
const unzipInPlace: Plugin = {
  name: 'unzip-in-place',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^fflate$/ }, ({ namespace }) =>
      namespace === 'unzip' ? undefined : { path: 'unzip', namespace: 'unzip' },
    )
    onLoad({ filter: /./, namespace: 'unzip' }, () => ({
      contents:
        "import { unzipSync } from 'fflate'; export { strFromU8 } from 'fflate'; export const unzip = (bytes, done) => done(null, unzipSync(bytes))",
      resolveDir: 'node_modules/read-excel-file',
    }))
  },
}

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
    plugins: [unzipInPlace],
    loader: { '.wasm': 'binary' },
    // Under Node, DuckDB would otherwise use the real disk and download its extensions.
    define: { ...options.define, process: 'undefined', 'globalThis.process': 'undefined', require: 'undefined' },
  })
  await mkdir('dist/sql', { recursive: true })
  await writePart('worker.js', outputFiles![0]!.contents)
  await writePart('duckdb.wasm', await readFile(WASM))
  return { metafile, holders: { sql: Object.keys(metafile!.inputs) } }
}
