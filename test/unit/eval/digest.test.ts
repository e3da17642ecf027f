import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { digestPlugin } from '../../../src/cli/eval/folder.ts'

it("a run is frozen on the plugin's settings in an older host's file, and not on the host's own", async () => {
  const home = mkdtempSync(join(tmpdir(), 'dsh-live-ui-digest-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const dist = join(home, 'profiles/headless/node_modules/dsh-live-ui/dist')
  mkdirSync(dist, { recursive: true })
  writeFileSync(join(dist, 'index.js'), '')
  const digestWith = settings => {
    writeFileSync(join(home, 'settings.yaml'), settings)
    return digestPlugin({ home }, 'headless')
  }
  const first = await digestWith('live-ui: { ai: true }')
  expect(await digestWith('live-ui: { ai: true }\ntheme: dark')).toBe(first)
  expect(await digestWith('live-ui: { ai: false }')).not.toBe(first)
})
