import { basename } from 'node:path'
import * as d3 from 'd3'
import { build } from 'esbuild'
import { describe, expect, it } from 'vitest'
import { createRegistry } from '../../../src/frame/packages/index.ts'
import { toScript } from '../../../src/node/packages/script.ts'
import { scriptText } from '../../../src/node/packages/unitText.ts'

/** The exports of the first module. Each is imported by its key. */
function run(modules: Record<string, string>) {
  const units = Object.entries(modules).map(([id, source]) => {
    const { imports, code } = toScript(source)
    return {
      id,
      kind: 'script' as const,
      text: scriptText(
        code,
        imports.map(({ specifier }) => specifier),
        id,
      ),
    }
  })
  const registry = createRegistry({})
  registry.install({ links: { main: { unit: units[0].id } }, units })
  return registry.require('main')
}

describe('a converted module', () => {
  it.each([
    'export default 42',
    'export default (40, 42)\n;[1].map(String)',
    'export const { a: [b] } = { a: [42] }; export { b as default }',
    '#!/usr/bin/env node\nexport { "the answer" as default } from "dep"',
    'export default twice(21); import { twice } from "dep"',
    'import two, * as all from "dep"; export default all.twice(21) * two / 2',
    'import { twice } from "dep"; const f = twice => twice + 1; export default f({ twice }.twice(20)) + 1',
    'import { count, bump } from "dep"; bump(); export default count',
    'import * as dep from "dep"; var require = name => dep; const exports = 21; export default require("x").twice(exports)',
    'export default typeof module + typeof exports + typeof this === "undefined".repeat(3) && 42',
    'import { all } from "again"; import { twice } from "again"; export default all.twice(1) * twice(10.5)',
  ])('gives 42 for %s', main => {
    const dep =
      'export default 2; export function twice(n) { return n * 2 } export let count = 41; export const bump = () => count++; var n = 42; export { n as "the answer" }'
    expect(run({ main, dep, again: 'export * from "dep"; export * as all from "dep"' }).default).toBe(42)
  })

  it.each([
    'export default function () { return 42 }\n(0)',
    'export default function f() { return f.n } f.n = 42',
    'export default () => 42',
  ])('exports the function in %s', main => expect(run({ main }).default()).toBe(42))

  it('has its functions ready for a cycle, and its own names before forwarded ones', () => {
    const main = 'export * from "b"; function f() { return 42 } export { f }; export const own = "main"'
    const { early, own } = run({ main, b: 'import { f } from "main"; export const early = f(), own = "b"' })
    expect([early, own]).toEqual([42, 'main'])
  })

  it('behaves as the original, for minified code that we did not write', async () => {
    const { outputFiles } = await build({
      entryPoints: ['d3', 'd3-scale', 'd3-shape', 'd3-array', 'd3-geo'].map(name => ({ in: name, out: name })),
      bundle: true,
      minify: true,
      splitting: true,
      format: 'esm',
      outdir: 'out',
      write: false,
    })
    const converted = run({
      main: 'export * from "./d3.js"',
      ...Object.fromEntries(outputFiles.map(({ path, text }) => [`./${basename(path)}`, text])),
    })
    const draw = lib => [
      lib.scaleTime([0, 1e10], ['red', 'blue'])(4e9),
      lib.line().curve(lib.curveCatmullRom)(lib.zip(lib.range(9), lib.ticks(0, 1, 8))),
      lib.geoPath(lib.geoMercator())(lib.geoGraticule10()),
      lib.format('$,.2f')(1234.5),
    ]
    expect(Object.keys(converted).sort()).toEqual(Object.keys(d3).sort())
    expect(draw(converted)).toEqual(draw(d3))
  })
})
