import { mkdirSync, readdirSync, truncateSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from '@effect/vitest'
import * as FastCheck from 'effect/FastCheck'
import { LIMITS } from '../../../src/contract/limits.ts'
import { packageUrl } from '../../../src/node/packages/urls.ts'
import { redirect, startCdn } from '../../support/cdn.ts'
import { SHARED, withPackages } from './support.ts'

const OPTIONS = '?external=react,react-dom&target=es2022'
const stores = (home: string) => readdirSync(join(home, 'packages')).filter(name => name.endsWith('.json'))

describe('a package URL', () => {
  it.each([
    ['three', `three${OPTIONS}`],
    ['@scope/name@^1.2/sub/path', `@scope/name@^1.2/sub/path${OPTIONS}`],
    ['npm:chart.js@4/auto', `chart.js@4/auto${OPTIONS}`],
    ['https://esm.sh/v135/three@0.160.0?alias=react:preact', `three@0.160.0${OPTIONS}`],
    ['https://cdn.jsdelivr.net/npm/tone@15/+esm', `tone@15${OPTIONS}`],
    ['jsr:@std/encoding@1/base64', `jsr/@std/encoding@1/base64${OPTIONS}`],
    ['leaflet/dist/leaflet.css', 'leaflet/dist/leaflet.css'],
    ['monaco-editor?css', `monaco-editor?css&${OPTIONS.slice(1)}`],
  ])('for %s', (specifier, path) =>
    expect(packageUrl('https://cdn.test/', specifier)).toBe(new URL(path, 'https://cdn.test').href),
  )

  it('stays under the CDN, with our options only, whatever the specifier', () => {
    const pieces = [
      'a',
      'b.js',
      '/',
      '//',
      '..',
      '.',
      '%2e',
      '%2f',
      '\\',
      '@',
      ':',
      '?',
      '#',
      '&',
      '=',
      ' ',
      '\n',
      '*',
      'npm:',
      'https://esm.sh/',
      'https://',
    ]
    let accepted = 0
    FastCheck.assert(
      FastCheck.property(FastCheck.array(FastCheck.constantFrom(...pieces), { maxLength: 7 }), parts => {
        for (const specifier of [parts.join(''), `a${parts.join('')}`]) {
          const url = packageUrl('https://cdn.test/mirror', specifier)
          if (url === undefined) continue
          accepted++
          expect(url.replace(OPTIONS, '')).toMatch(/^https:\/\/cdn\.test\/mirror\/[@a-z][^?#&\\]*$/)
        }
      }),
      { seed: 5, numRuns: 5000 },
    )
    expect(accepted).toBeGreaterThan(500)
  })
})

describe('a package from the CDN', () => {
  it.scopedLive(
    'comes with its whole graph, and shares React and what is built in',
    withPackages(
      {
        '/pkg': redirect('/pkg@1.0.0'),
        '/pkg@1.0.0': 'export * from "/pkg@1.0.0/es2022/pkg.mjs"; export { default } from "/pkg@1.0.0/es2022/pkg.mjs"',
        '/pkg@1.0.0/es2022/pkg.mjs': `import{useState as a}from"react";import{jsx as b}from"/react@18.3.1/es2022/jsx-runtime.mjs";
          import c from"clsx";import d from"./data.json";import{odd as o}from"./odd.mjs";import"other";
          function e(n){return n==0||o(n-1)}var l=()=>import("./lazy.mjs"),m=()=>import("./missing.mjs");
          export{a as hook,b as jsx,c as clsx,d as default,e as even,l as lazy,m as missing}`,
        '/pkg@1.0.0/es2022/odd.mjs': 'import{even}from"/pkg";export const odd=n=>n!=0&&even(n-1)',
        '/pkg@1.0.0/es2022/data.json': '\uFEFF{"名":1}',
        '/pkg@1.0.0/es2022/lazy.mjs': 'export default import.meta.url',
        '/other': 'export {}',
      },
      async ({ use, cdn }) => {
        const pkg = await use('pkg')
        expect(pkg.hook).toBe(SHARED.react.useState)
        expect(pkg.jsx).toBe(SHARED['react/jsx-runtime'].jsx)
        expect(pkg.clsx).toBe((await use('clsx')).default)
        expect([pkg.default, pkg.even(10), pkg.even(7)]).toEqual([{ 名: 1 }, true, false])
        expect((await pkg.lazy()).default).toBe(`${cdn.url}/pkg@1.0.0/es2022/lazy.mjs`)
        await expect(pkg.missing()).rejects.toThrow('./missing.mjs')
        expect(cdn.hits[0]).toBe(`/pkg${OPTIONS}`)
        expect((await use(`${cdn.url}/pkg@1.0.0`)).even).toBe(pkg.even)
      },
    ),
  )

  it.scopedLive(
    'is not run by the node half',
    withPackages({ '/pkg': 'globalThis.packageRan = true' }, async ({ load }) => {
      expect((await load('pkg'))!.units).toHaveLength(1)
      expect(globalThis).not.toHaveProperty('packageRan')
    }),
  )

  it.scopedLive(
    'fails at once if the CDN cannot build it, unless that part is only named by import()',
    withPackages({}, async ({ load, use, cdn }) => {
      const modules = { '': 'export const later = () => import("pkg/bad")', '/bad': { buildError: 'Unexpected "<"' } }
      cdn.publish({ name: 'pkg', version: '1.0.0', modules })
      await expect(load('pkg/bad')).rejects.toMatchObject({ code: 'PACKAGE_BUILD_FAILED' })
      expect(cdn.hits).toHaveLength(1)
      await expect((await use('pkg')).later()).rejects.toThrow('bad.mjs')
    }),
  )

  it.scopedLive(
    'has its stylesheets made whole',
    withPackages(
      {
        '/pkg/a.css': `@import "sub/b.css" screen; /* url(no.png) */ .a{background:url( 'i.png#x' ),url(gone.png),url(#id)}`,
        '/pkg/sub/b.css': '@import url(../a.css);@font-face{src:url(../f.woff2?v=1)}',
        '/pkg/i.png': 'image',
        '/pkg/f.woff2': 'font',
      },
      async ({ load }) => {
        const [{ kind, text }] = (await load('pkg/a.css'))!.units
        expect(kind).toBe('style')
        expect(text).toBe(
          `@media screen{@font-face{src:url("data:font/woff2;base64,${btoa('font')}")}} /* url(no.png) */ ` +
            `.a{background:url("data:image/png;base64,${btoa('image')}#x"),url(gone.png),url(#id)}`,
        )
      },
    ),
  )

  it.scopedLive(
    'never leads to another origin',
    withPackages({}, async ({ load, cdn }) => {
      const other = await startCdn({ '/x': 'export {}' })
      Object.assign(cdn.files, {
        '/moved': redirect(`${other.url}/x`),
        '/imports': `import "${other.url}/x"`,
        '/schemeless': `import "${other.url.replace('http:', '')}/x"`,
        '/pkg/a.css': `@import "${other.url}/x"; a{background:url(${other.url}/x)}`,
      })
      try {
        for (const name of ['moved', 'imports', 'schemeless']) await expect(load(name)).rejects.toThrow(/another origin/)
        await expect(load(`${other.url}/x`)).rejects.toThrow(/not a package on the CDN/)
        await load('pkg/a.css')
        expect(other.hits).toEqual([])
      } finally {
        other.stop()
      }
    }),
  )

  it.scopedLive(
    'is fetched once for concurrent askers, and then works offline',
    withPackages({ '/pkg': 'export * from "/shared.mjs"', '/shared.mjs': 'export const n = 1' }, async ({ frame, cdn, node }) => {
      await Promise.all([1, 2, 3].map(() => frame().load('pkg')))
      expect(cdn.hits).toHaveLength(2)
      expect(stores(node.home)).toHaveLength(1)
      cdn.stop()
      expect((await frame().use('pkg')).n).toBe(1)
    }),
  )

  it.scopedLive(
    'outlives a damaged cache',
    withPackages({ '/pkg': 'export const n = 1' }, async ({ frame, node }) => {
      await frame().load('pkg')
      writeFileSync(join(node.home, 'packages', stores(node.home)[0]), '{"format":"pack')
      expect((await frame().use('pkg')).n).toBe(1)
    }),
  )

  it.scopedLive(
    'arrives even if it cannot be kept',
    withPackages({ '/pkg': 'export const n = 1' }, async ({ use, node }) => {
      mkdirSync(node.home, { recursive: true })
      writeFileSync(join(node.home, 'packages'), 'a file where the folder should be')
      expect((await use('pkg')).n).toBe(1)
    }),
  )

  it.scopedLive(
    'pushes out of a full cache what was used longest ago',
    withPackages({ '/old': '', '/new': '' }, async ({ frame, node, cdn }) => {
      await frame().load('old')
      utimesSync(join(node.home, 'packages', stores(node.home)[0]), 1, 1)
      const unused = join(node.home, 'packages', `${'0'.repeat(32)}.json`)
      writeFileSync(unused, '')
      truncateSync(unused, LIMITS.packageCacheBytes)
      utimesSync(unused, 2, 2)
      for (const name of ['old', 'new', 'old', 'new']) await frame().load(name)
      expect(stores(node.home)).toHaveLength(2)
      expect(cdn.hits).toHaveLength(2)
    }),
  )

  it.scopedLive(
    'is asked for again after a failure',
    withPackages({}, async ({ load, use, cdn }) => {
      await expect(load('pkg')).rejects.toMatchObject({ code: 'PACKAGE_NOT_FOUND', message: expect.stringMatching(/"pkg".*404/) })
      cdn.files['/pkg'] = 'export const n = 1'
      expect((await use('pkg')).n).toBe(1)
    }),
  )

  it.scopedLive(
    'is refused while the setting is off',
    withPackages({ '/pkg': '' }, async ({ load, cdn, node }) => {
      node.settings.change({ cdn: 'off' })
      await expect(load('pkg')).rejects.toMatchObject({
        denied: true,
        message: expect.stringMatching(/"pkg".*"cdn" setting is off/),
      })
      expect(cdn.hits).toEqual([])
    }),
  )

  const comment = (bytes: number) => `/*${' '.repeat(bytes - 4)}*/`
  const many = (count: number) => Array.from({ length: count }, (_, n) => `import "/part?${n}";`).join('')

  it.scopedLive.each([
    ['@/hooks/use-mobile', {}, /no project/],
    ['node:fs', {}, /browser/],
    ['a/../../b', {}, /not a package's name/],
    ['pkg', { '/pkg': 'import "/gone.mjs"' }, /404 for \/gone\.mjs \(package not found\)/],
    ['pkg', { '/pkg': 'export const = 1' }, /cannot be used: Unexpected token/],
    ['pkg', { '/pkg': 'await 1' }, /top-level await/],
    ['pkg', { '/pkg': redirect('/pkg') }, /redirected more than/],
    ['pkg', { '/pkg': response => response.writeHead(200, { 'content-type': 'text/html' }).end('Log in') }, /web page/],
    ['pkg', { '/pkg': response => response.write(Buffer.alloc(LIMITS.packageFileBytes + 1)) }, /limit of 8 MB/],
    ['pkg', { '/pkg': many(4), '/part': comment(LIMITS.packageBytes / 4) }, /limit of 24 MB/],
    ['pkg', { '/pkg': many(LIMITS.packageFiles), '/part': '' }, /more than 1000 files/],
  ] as const)('names %s and the cause when it fails (%#)', ([specifier, files, cause]) =>
    withPackages(files, async ({ load }) => {
      const { message } = await load(specifier).catch(error => error)
      expect(message).toContain(`"${specifier}"`)
      expect(message).toMatch(cause)
    })(),
  )
})
