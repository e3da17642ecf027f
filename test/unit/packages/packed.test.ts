import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { publint } from 'publint'
import { expect, it } from 'vitest'
import { NOTICES } from '../../../scripts/build/notices.ts'

it('the packed plugin holds the libraries and their notices, in under 20 MB', () => {
  const [{ size, files }] = JSON.parse(
    execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], { encoding: 'utf8' }),
  )
  expect(files.map(file => file.path)).toEqual(expect.arrayContaining(['dist/libraries/units.json', NOTICES]))
  expect(size).toBeLessThan(20_000_000)
})

it.each(['lucide-react 0.', 'lucide-react 1.', 'd3-geo', 'react-dom', 'sucrase', 'effect'])(
  'the notices give the licence of %s',
  name => {
    const notice = readFileSync(NOTICES, 'utf8')
      .split(/^-{80}\n/m)
      .find(text => text.startsWith(name))
    expect(notice).toMatch(/Copyright[^]*Permission/)
  },
)

it('client.js, which every page load pays for, is at most 100 KB gzip', () => {
  expect(gzipSync(readFileSync('dist/client.js')).length).toBeLessThanOrEqual(100_000)
})

it('publint finds only the name of client.js, which the host demands', async () => {
  const { messages } = await publint({ pack: false })
  expect(messages.map(({ code, path }) => [code, ...path])).toEqual([['FILE_INVALID_FORMAT', 'exports', './client']])
})
