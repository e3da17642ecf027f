// Everything that dist/ holds, and how each part is bundled.
import { cp, readFile, rm, writeFile } from 'node:fs/promises'
import { build, type BuildOptions, type Plugin, transform } from 'esbuild'
import { TOOL_EXPORTS } from '../../src/contract/frameTools.ts'
import { buildClient } from './client.ts'
import { declarations, DECLARATIONS_FILE } from './declarations.ts'
import { buildLibraries } from './libraries.ts'
import type { Bundled } from './notices.ts'
import { buildSql } from './sql.ts'

const COMMON: BuildOptions = { bundle: true, logLevel: 'warning', jsx: 'automatic', legalComments: 'none', metafile: true }

export const BROWSER: BuildOptions = {
  ...COMMON,
  format: 'iife',
  target: 'es2022',
  minify: true,
  define: { 'process.env.NODE_ENV': '"production"' },
}

export const NODE: BuildOptions = {
  ...COMMON,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  splitting: true,
  outdir: 'dist',
  // Bundled CommonJS packages ask for Node's own modules with require.
  banner: { js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);" },
}

const cssAsText: Plugin = {
  name: 'css-as-text',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: 'css', minify: true })
      return { contents: code, loader: 'text' }
    }),
}

/** Effect's runtime can also run `Micro` effects. The page has none, and that module would be 3 KB of every page load. */
const withoutMicro: Plugin = {
  name: 'without-micro',
  setup: ({ onLoad }) =>
    onLoad({ filter: /effect.dist.esm.Micro\.js$/ }, () => ({ contents: 'export let runFork, provideContext' })),
}

/** A script that the page asks the node half for when the first card needs it. */
const asset = (name: string, entry: string, options?: BuildOptions) => async (): Promise<Bundled> => {
  const { metafile } = await build({
    ...BROWSER,
    ...options,
    entryPoints: [entry],
    outfile: `dist/assets/${name}.js`,
    plugins: [cssAsText],
  })
  return { metafile, holders: { [name]: Object.keys(metafile!.inputs) } }
}

export const TARGETS: Record<string, () => Promise<Bundled>> = {
  async node() {
    await rm('dist/chunks', { recursive: true, force: true })
    return build({
      ...NODE,
      entryPoints: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        checker: 'src/checker/worker.ts',
        converter: 'src/node/packages/converterThread.ts',
        binder: 'src/checker/sql/main.ts',
        browser: 'src/cli/check/worker.ts',
        probe: 'src/layers/cordis/eval/probe.ts',
        judge: 'src/layers/cordis/eval/judge.ts',
      },
      chunkNames: 'chunks/[name]-[hash]',
      external: ['playwright-core'],
    })
  },

  // Another plugin brings its own Effect, and may bundle these for either half.
  async library() {
    await rm('dist/library', { recursive: true, force: true })
    return build({
      ...COMMON,
      entryPoints: ['src/library/services.ts', 'src/library/testing.ts'],
      outdir: 'dist/library',
      format: 'esm',
      target: 'es2022',
      splitting: true,
      external: ['effect', 'node:*'],
    })
  },

  client: () => buildClient({ ...BROWSER, plugins: [cssAsText, withoutMicro] }),

  async types() {
    await writeFile(DECLARATIONS_FILE, declarations())
    return { metafile: { inputs: {} } }
  },
  libraries: () => buildLibraries(BROWSER),
  sql: () => buildSql(BROWSER),
  frame: asset('frame', 'src/frame/main.ts'),
  preview: asset('preview', 'src/standalone/preview.ts'),
  standalone: asset('standalone', 'src/standalone/exported.ts'),
  inspect: asset('inspect', 'src/checker/browser/page.ts'),
  dev: asset('dev', 'src/standalone/dev/main.ts'),
  probes: asset('probes', 'src/checker/probes/main.ts'),
  inspector: asset('inspector', 'src/checker/inspector/main.ts', { globalName: TOOL_EXPORTS }),
  picture: asset('picture', 'src/frame/tools/picture/main.ts', { globalName: TOOL_EXPORTS }),
  async axe() {
    const source = 'node_modules/axe-core/axe.min.js'
    await cp(source, 'dist/assets/axe.js')
    return { metafile: { inputs: { [source]: {} } } }
  },
  engine: asset('engine', 'src/engine/worker/main.ts'),
}
