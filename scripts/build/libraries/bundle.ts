// Bundles all libraries in one go, so that what two of them use is one shared unit, and turns each output into CommonJS.
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { basename, resolve } from 'node:path'
import { build, transform, type BuildOptions, type Metafile, type Plugin } from 'esbuild'
import { LIBRARY_MODULES } from '../../../src/contract/libraries.ts'
import type { BuiltModule, Unit } from '../../../src/contract/packages.ts'
import { FRAME_API, REACT_MODULES } from '../../../src/contract/provided.ts'
import { packageFolders } from '../notices.ts'

const require = createRequire(import.meta.url)

export interface BuiltUnit {
  readonly kind: Unit['kind']
  text: string
  readonly needs: string[]
}

export interface BuiltLibraries {
  /** By source. */
  readonly entries: Map<string, BuiltModule>
  readonly units: Map<string, BuiltUnit>
  readonly inputs: string[]
  /** The inputs of each unit. */
  readonly holders: Record<string, string[]>
}

/** A bundled CommonJS module has only a default export. Cards import its properties by name too. */
const SPREAD_DEFAULT = '\nmodule.exports=(own=>own.__esModule?own:{...own,default:own})(module.exports.default)'

const isPath = (source: string): boolean => /^(?:src|node_modules)\//.test(source)
const entryName = (source: string): string => source.replace(/\W+/g, '-').replace(/^-/, '')
const idOf = (path: string): string => `./${basename(path)}`

/** Packages that other packages build on. Whoever imports one gets its adapter, except the adapter itself. */
const ADAPTED_FOR_ALL: Readonly<Record<string, string>> = {
  three: 'src/frame/libraries/three.ts',
  'chart.js': 'src/frame/libraries/chartjs/index.ts',
  'chart.js/auto': 'src/frame/libraries/chartjs/auto.ts',
  '@kurkle/color': 'src/frame/libraries/chartjs/color.ts',
  'd3-color': 'src/frame/libraries/d3/color.ts',
  'd3-interpolate': 'src/frame/libraries/d3/interpolate.ts',
}

const resolution: Plugin = {
  name: 'libraries',
  setup(plugins) {
    plugins.onResolve({ filter: /^react(?:-dom)?(?:\/|$)/ }, ({ path }) =>
      (REACT_MODULES as readonly string[]).includes(path) ? { path, external: true } : undefined,
    )
    // One KaTeX for all who use it, so that the markup matches the stylesheet.
    plugins.onResolve({ filter: /^katex$/ }, () => ({ path: require.resolve('katex/dist/katex.mjs') }))
    // The kit gets these as cards get them, adapted.
    plugins.onResolve({ filter: /^(?:recharts|sonner)$/ }, ({ path, importer }) => {
      const { source } = LIBRARY_MODULES.find(module => module.specifier === path)!
      return importer.startsWith(resolve('src/frame/kit')) ? { path: resolve(source!) } : undefined
    })
    for (const [name, source] of Object.entries(ADAPTED_FOR_ALL)) {
      const path = resolve(source)
      plugins.onResolve({ filter: new RegExp(`^${name}$`) }, ({ importer }) => (importer === path ? undefined : { path }))
    }
    // Every browser reads WOFF2, and the fallbacks would triple the size.
    plugins.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(/,\s*url\([^)]+\.(?:woff|ttf)\)\s*format\([^)]+\)/g, ''),
      loader: 'css',
    }))
  },
}

type Output = Metafile['outputs'][string]

function commonJsEntry({ entryPoint }: Output, metafile: Metafile): string | undefined {
  return entryPoint !== undefined && metafile.inputs[entryPoint]?.format === 'cjs' ? entryPoint : undefined
}

export async function bundle(sources: readonly string[], options: BuildOptions): Promise<BuiltLibraries> {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: sources.map(source => ({ in: isPath(source) ? `./${source}` : source, out: entryName(source) })),
    entryNames: '[name].[hash]',
    chunkNames: '[hash]',
    format: 'esm',
    splitting: true,
    outdir: 'dist/libraries',
    write: false,
    metafile: true,
    loader: { '.woff2': 'dataurl' },
    // A unit is not a module, so it has no import.meta.
    supported: { 'import-meta': false },
    logOverride: { 'empty-import-meta': 'silent' },
    external: [FRAME_API],
    plugins: [resolution],
  })

  const texts = new Map(outputFiles.map(file => [idOf(file.path), file.text]))
  const outputs = new Map(Object.entries(metafile.outputs).map(([path, output]) => [idOf(path), output]))

  async function toUnit([id, output]: [string, Output]): Promise<[string, BuiltUnit]> {
    const text = texts.get(id)!
    if (id.endsWith('.css')) return [id, { kind: 'style', text, needs: [] }]
    const { code } = await transform(text, { format: 'cjs', minifyWhitespace: true, supported: { 'dynamic-import': false } })
    const needs = [...new Set(output.imports.filter(({ external }) => !external).map(({ path }) => idOf(path)))]
    return [id, { kind: 'script', text: `"use strict";${code}${commonJsEntry(output, metafile) ? SPREAD_DEFAULT : ''}`, needs }]
  }

  function toEntry(source: string): [string, BuiltModule] {
    const [unit, output] = [...outputs].find(([id, { entryPoint }]) => entryPoint && id.startsWith(`./${entryName(source)}.`))!
    const path = commonJsEntry(output, metafile)
    return [source, { unit, exports: path ? Object.keys(require(resolve(path)) as object) : (output.exports ?? []) }]
  }

  return {
    entries: new Map(sources.map(toEntry)),
    units: new Map(await Promise.all(Array.from(outputs, toUnit))),
    inputs: Object.keys(metafile.inputs),
    holders: Object.fromEntries(Array.from(outputs, ([id, { inputs }]) => [id, packageFolders(Object.keys(inputs))])),
  }
}
