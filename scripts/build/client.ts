// Builds dist/client.js, and in dist/page the chunks that it loads on demand.
//
// The host's loader wants one classic script, and esbuild splits code only as ES modules. So there are two steps: split as ES
// modules; then join those that the entry needs at once into client.js, and turn the others into CommonJS for src/client/chunks.ts.
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { build, type BuildOptions, type Metafile, type Plugin, transform } from 'esbuild'
import { LOAD_CHUNK } from '../../src/contract/calls/assets.ts'
import type { Bundled } from './notices.ts'

const CHUNKS = 'dist/page'
/** The host lends its own React 18. */
const LENT = ['react', 'react/jsx-runtime', 'react-dom']
const ENTRY = "export * from './src/client/index.ts'; export { loadChunk, provideModules } from './src/client/chunks.ts'"

/** The file and all that it imports statically, each after its own imports. */
function withImports(outputs: Metafile['outputs'], path: string, found: Set<string> = new Set()): Set<string> {
  for (const next of outputs[path]!.imports) {
    if (next.kind === 'import-statement' && !next.external && !found.has(next.path)) withImports(outputs, next.path, found)
  }
  return found.add(path)
}

export async function buildClient(options: BuildOptions): Promise<Bundled> {
  const { metafile, outputFiles } = await build({
    ...options,
    stdin: { contents: ENTRY, resolveDir: '.' },
    format: 'esm',
    splitting: true,
    outdir: CHUNKS,
    external: LENT,
    write: false,
  })
  const { outputs } = metafile!
  const eager = withImports(outputs, `${CHUNKS}/stdin.js`)

  // import("./Editor-X.js")  becomes  liveUiLoadChunk(["chunk-Y.js", "Editor-X.js"])
  const textOf = (path: string): string =>
    outputFiles
      .find(file => basename(file.path) === basename(path))!
      .text.replace(/\bimport\("\.\/([^"]+)"\)/g, (_, name: string) => {
        const missing = [...withImports(outputs, `${CHUNKS}/${name}`)].filter(other => !eager.has(other))
        return `${LOAD_CHUNK}(${JSON.stringify(missing.map(other => basename(other)))})`
      })

  await rm(CHUNKS, { recursive: true, force: true })
  await mkdir(CHUNKS, { recursive: true })
  for (const path of Object.keys(outputs).filter(other => !eager.has(other))) {
    const { code } = await transform(textOf(path), { format: 'cjs', minify: true })
    await writeFile(path, code)
  }

  const fromMemory: Plugin = {
    name: 'from-memory',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\// }, ({ path }) => ({ path, namespace: 'split' }))
      onLoad({ filter: /./, namespace: 'split' }, ({ path }) => ({ contents: textOf(path) }))
    },
  }
  const provided = [...LENT, ...[...eager].slice(0, -1).map(path => `./${basename(path)}`)]
  const contents = `
    ${provided.map((name, index) => `import * as m${index} from '${name}'`).join('\n')}
    import { loadChunk, provideModules } from './stdin.js'
    export { name, apply } from './stdin.js'
    ${LOAD_CHUNK} = loadChunk
    provideModules({ ${provided.map((name, index) => `'${name}': m${index}`).join()} })`
  await build({
    ...options,
    stdin: { contents },
    outfile: 'dist/client.js',
    format: 'cjs',
    external: LENT,
    plugins: [fromMemory],
    banner: { js: `window.__ModuleLoader__.load({id:'dsh-live-ui',factory(require){const module={};let ${LOAD_CHUNK};` },
    footer: { js: 'return module.exports}})' },
  })
  return { metafile }
}
