// One copy of each package for a card, on a CDN that answers as esm.sh does.
import { cpSync } from 'node:fs'
import { describe, expect, it, vi } from '@effect/vitest'
import * as FastCheck from 'effect/FastCheck'
import { satisfies } from 'semver'
import { builtInVersion } from '../../../src/assets/builtIn.ts'
import { chooseVersions } from '../../../src/node/packages/versions.ts'
import { withPackages } from './support.ts'

// The built-in chart.js and three listen to their frame for a change of theme.
vi.stubGlobal('addEventListener', () => {})

const core = (version: string) => ({
  name: 'core',
  version,
  modules: {
    '': `export const registry = { version: "${version}" }`,
    '/extra': `export { registry } from "core"; export const own = "${version}"`,
  },
})

const user = (name: string, range: string, of = 'core') => ({
  name,
  version: '1.0.0',
  dependencies: { [of.replace(/\/.*/, '')]: range, react: '^19' },
  modules: { '': `import "react"; export * from "${of}"; import * as all from "${of}"; export default all.default` },
})

/** The version of each import's registry, and how many registries there are. */
function copies(modules) {
  const registries = modules.map(module => module.registry)
  return [registries.map(({ version }) => version).join(' '), new Set(registries).size]
}

describe('packages that share a library', () => {
  it.scopedLive.each(['^1.0.0', '1.0.0', '^0.9.0 || ^1.0.0', 'latest'])(
    'get the one that the card imports, for the range %s',
    range =>
      withPackages({}, async ({ cdn, useAll }) => {
        cdn.publish(core('1.0.0'), user('plugin', range))
        expect(copies(await useAll('core', 'plugin', 'core/extra'))).toEqual(['1.0.0 1.0.0 1.0.0', 1])
        expect(new Set(cdn.hits.filter(hit => hit.endsWith('/core.mjs'))).size).toBe(2)
      })(),
  )

  // The first import is cached while 1.0.0 is the newest, and the second after the later release.
  it.scopedLive.each([
    ['core', user('new', '^1.2.0'), '1.2.0', ['1.2.0 1.2.0', 1]],
    ['core', user('new', '^2.0.0'), '2.0.0', ['2.0.0 2.0.0', 1]],
    ['core@1.0.0', user('new', '^1.0.0'), '1.2.0', ['1.0.0 1.0.0', 1]],
    ['core@1', user('new', '>=1'), '2.0.0', ['1.0.0 1.0.0', 1]],
    ['old', user('new', '^1.0.0'), '1.2.0', ['1.2.0 1.2.0', 1]],
    ['old', user('new', '>=1'), '2.0.0', ['1.0.0 1.0.0', 1]],
    ['pinned', user('new', '1.2.0'), '1.2.0', ['1.2.0 1.2.0', 1]],
    ['old', user('new', '^2.0.0'), '2.0.0', ['1.0.0 2.0.0', 2]],
  ] as const)('agree, offline too, when %s was cached months earlier (%#)', ([first, second, later, expected]) =>
    withPackages({}, async ({ cdn, frame }) => {
      cdn.publish(core('1.0.0'), user('old', '^1.0.0'), user('pinned', '1.0.0'))
      await frame().load(first)
      cdn.publish(core(later), second)
      expect(copies(await frame().useAll(first, 'new'))).toEqual(expected)
      cdn.stop()
      expect(copies((await frame().useAll('new', first)).reverse())).toEqual(expected)
    })(),
  )

  it.scopedLive.each([
    ['fetch a module again in the chosen version', false, '1.2.0'],
    ['keep the older module offline, on the chosen version', true, '1.0.0'],
  ] as const)('%s', ([, isOffline, own]) =>
    withPackages({}, async ({ cdn, frame }) => {
      cdn.publish(core('1.0.0'))
      await frame().load('core/extra')
      cdn.publish(core('1.2.0'), user('new', '^1.2.0'))
      await frame().load('new')
      if (isOffline) cdn.stop()
      const modules = await frame().useAll('core/extra', 'new')
      expect([modules[0].own, ...copies(modules)]).toEqual([own, '1.2.0 1.2.0', 1])
    })(),
  )

  it.scopedLive(
    'keep the frame when a later import fits its copy, and ask for a new frame when it does not',
    withPackages({}, async ({ cdn, useAll, outdated }) => {
      cdn.publish(core('1.0.0'), user('a', '^1.0.0'), user('b', '1.0.0'))
      const [first] = await useAll('core')
      await useAll('a', 'core')
      expect(copies([first, ...(await useAll('b', 'a', 'core', 'clsx')).slice(0, 3)])[1]).toBe(1)
      expect(outdated).not.toHaveBeenCalled()
      cdn.publish(core('1.2.0'), user('new', '^1.2.0'))
      await useAll('core', 'new')
      expect(outdated).toHaveBeenCalledOnce()
    }),
  )

  it.scopedLive(
    'share one copy in a cache that the first release wrote, with the CDN gone',
    withPackages({}, async ({ node, useAll }) => {
      // The fixture's CDN. `fetch` refuses this port, so no request is made.
      node.settings.change({ cdn: 'http://127.0.0.1:1' })
      cpSync('test/fixtures/stores/packages-1', node.home, { recursive: true })
      const [direct, plugin, charts, { Chart }] = await useAll('core', 'plugin', 'chart-plugin', 'chart.js')
      expect(copies([direct, plugin])).toEqual(['1.2.0 1.2.0', 1])
      expect(charts.Chart).toBe(Chart)
    }),
  )

  it('get versions in their ranges, or compatible with those they had, in any order', () => {
    const version = FastCheck.tuple(FastCheck.nat(2), FastCheck.nat(2), FastCheck.nat(2)).map(parts => parts.join('.'))
    const demand = FastCheck.tuple(version, FastCheck.constantFrom('', '^', '~', '>='), FastCheck.boolean()).map(
      ([had, operator, isExplicit]) => ({ asked: operator + had, version: had, isExplicit }),
    )
    FastCheck.assert(
      FastCheck.property(FastCheck.array(demand, { maxLength: 6 }), demands => {
        const chosen = chooseVersions(demands, () => true)
        const reversed = chooseVersions(demands.toReversed(), () => true)
        for (const each of demands) {
          const compatible = each.version.replace(/^(0\.\d|\d).*/, '$1.x')
          expect(satisfies(chosen.get(each)!, each.isExplicit ? each.asked : `${each.asked} || ${compatible}`)).toBe(true)
          expect(reversed.get(each)).toBe(chosen.get(each))
        }
      }),
      { seed: 18, numRuns: 500 },
    )
  })
})

describe('a package that depends on a built-in library', () => {
  it.scopedLive(
    'gets the built-in one, and does not fetch it',
    withPackages({}, async ({ cdn, useAll }) => {
      cdn.publish(user('zoom', '>=3.2.0', 'chart.js'), user('fiber', '>=0.156', 'three'), user('dates', '^1', 'dayjs'))
      const [zoom, fiber, dates, chart, three, dayjs] = await useAll('zoom', 'fiber', 'dates', 'chart.js', 'three', 'dayjs')
      expect([zoom.Chart === chart.Chart, fiber.Mesh === three.Mesh, dates.default === dayjs.default]).toEqual([true, true, true])
      expect(dates.default('2020-01-05').date()).toBe(5)
      expect(cdn.hits.filter(hit => !/^\/(?:zoom|fiber|dates)/.test(hit))).toEqual([])
    }),
  )

  it.scopedLive(
    'gets its own if that is out of range, unless the card imports one of the same major version',
    withPackages({}, async ({ cdn, frame }) => {
      const own = (name: string, version: string) => ({ name, version, modules: { '': 'export const isOwn = true' } })
      cdn.publish(own('three', '0.100.0'), own('uuid', '3.0.0'), user('globe', '^0.100.0', 'three'), user('ids', '^3', 'uuid'))
      expect((await frame().use('globe')).isOwn).toBe(true)
      const [globe, ids, three] = await frame().useAll('globe', 'ids', 'three', 'uuid')
      expect([globe.Mesh === three.Mesh, ids.isOwn]).toEqual([true, true])
    }),
  )

  it.scopedLive(
    'is fetched in the built-in version, when it is a further module of that library',
    withPackages({}, async ({ cdn, useAll }) => {
      for (const version of [builtInVersion('three')!, '0.999.0']) {
        const addon = `export { Mesh } from "three"; export const own = "${version}"`
        cdn.publish({ name: 'three', version, modules: { '': '', '/addons/loaders/FBXLoader': addon } })
      }
      const [addon, three] = await useAll('three/addons/loaders/FBXLoader.js', 'three')
      expect([addon.own, addon.Mesh === three.Mesh]).toEqual([builtInVersion('three'), true])
    }),
  )
})
