// @vitest-environment happy-dom
import { describe, expect, it, vi } from '@effect/vitest'
import { LIBRARY_MODULES } from '../../../src/contract/libraries.ts'
import { builtInExports } from '../../../src/assets/builtIn.ts'
import { SHARED, withPackages } from './support.ts'

const size = bundle => bundle.units.reduce((sum, unit) => sum + unit.text.length, 0)

describe('built-in libraries', () => {
  it.scopedLive(
    'all start, and have every export that the manifest names',
    withPackages({}, async ({ use, cdn }) => {
      for (const { specifier, aliases = [] } of LIBRARY_MODULES) {
        const module = await use(specifier)
        expect(
          builtInExports(specifier)!.filter(name => !(name in module)),
          specifier,
        ).toEqual([])
        for (const alias of aliases) expect(Object.keys(await use(alias)), alias).toEqual(Object.keys(module))
      }
      expect(cdn.hits).toEqual([])
    }),
  )

  it.scopedLive(
    'answer to the paths that models write',
    withPackages({}, async ({ use, cdn }) => {
      const lodash = await use('lodash')
      for (const path of ['lodash/cloneDeep', 'lodash/cloneDeep.js', 'lodash-es/cloneDeep', 'lodash.clonedeep']) {
        expect((await use(path, ['default'])).default, path).toBe(lodash.cloneDeep)
      }
      expect(lodash.default([1, 2]).sum()).toBe(3)
      const { format } = await use('date-fns/format', ['format'])
      const locale = (await use('date-fns/locale/zh-CN', ['default'])).default
      expect(format(new Date(2020, 0, 5), 'MMMM', { locale })).toBe('一月')
      expect((await use('date-fns/locale', ['zhCN'])).zhCN).toBe(locale)
      expect((await use('d3-scale')).scaleLinear).toBe((await use('d3')).default.scaleLinear)
      expect((await use('radix-ui')).Dialog.Root).toBe((await use('@radix-ui/react-dialog@1.1.6')).Root)
      expect((await use('https://esm.sh/recharts@2.12.7?deps=react@18')).Bar).toBe((await use('npm:recharts')).Bar)
      expect((await use('https://esm.sh/react@18')).useState).toBe(SHARED.react.useState)
      expect(cdn.hits).toEqual([])
    }),
  )

  it.scopedLive(
    'load icons by name, and keep each one the same as more arrive',
    withPackages({}, async ({ load, use, frame }) => {
      const three = await load('lucide-react', ['Check', 'AlertCircle', 'Github'])
      expect(size(three)).toBeLessThan(size(await frame().load('lucide-react')) / 50)
      const { Check, AlertCircle } = await use('lucide-react', ['Check'])
      const more = await load('lucide-react', ['Check', 'CircleAlert', 'Star'])
      expect(more!.units.map(unit => unit.id)).toEqual(['icon:Star'])
      const all = await use('lucide-react')
      expect([all.Check, all.CheckIcon, all.icons.Check, all.CircleAlert]).toEqual([Check, Check, Check, AlertCircle])
      expect(all.Check).toBe(Check)
      expect(all.Github.displayName).toBe('Github')
      expect((await frame().use('lucide-react/dist/esm/icons/arrow-up', ['default'])).default.displayName).toBe('ArrowUp')
    }),
  )

  it.scopedLive(
    'give an invented icon one placeholder and one warning',
    withPackages({}, async ({ use }) => {
      const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
      const icons = await use('lucide-react', ['TeaRobot'])
      expect(icons.TeaRobot).toBe(icons.TeaRobot)
      expect(icons.TeaRobot.displayName).toBe('Placeholder')
      expect(warn.mock.calls).toEqual([[expect.stringContaining('TeaRobot')]])
      warn.mockRestore()
    }),
  )

  it.scopedLive(
    'reach a frame once, and a page once',
    withPackages({}, async ({ load, frame, calls }) => {
      const scale = await load('d3-scale')
      const d3 = await load('d3')
      expect(d3!.units.filter(unit => scale!.units.some(({ id }) => id === unit.id))).toEqual([])
      const before = calls.length
      expect(await load('d3', ['select'])).toBeUndefined()
      expect(await frame().load('d3-scale')).toEqual(scale)
      expect(calls).toHaveLength(before)
    }),
  )

  it.scopedLive(
    'do not count as delivered when the load was abandoned',
    withPackages({}, async ({ load, use }) => {
      const stop = new AbortController()
      const loading = load('clsx', 'all', stop.signal)
      stop.abort()
      await expect(loading).rejects.toMatchObject({ name: 'AbortError' })
      expect((await use('clsx')).default('a', { b: true })).toBe('a b')
    }),
  )
})
