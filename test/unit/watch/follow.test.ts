import * as disk from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { expect, onTestFinished, test, vi } from 'vitest'
import { follow } from '../../../src/services/watch/follow.ts'

vi.mock('node:fs', async original => {
  const real = await original<typeof disk>()
  return { ...real, watch: vi.fn(real.watch) }
})

function following(name: string, { prepare = (_root: string) => {}, read = name, recursive = false } = {}) {
  const root = disk.realpathSync(disk.mkdtempSync(join(tmpdir(), 'follow-')))
  prepare(root)
  const seen: (string | null)[] = []
  const look = vi.fn(() => (disk.existsSync(join(root, read)) ? disk.readFileSync(join(root, read), 'utf8') : null))
  const stop = new AbortController()
  const watched = { root, path: join(root, name), recursive }
  void Effect.runPromiseExit(
    follow(watched, Effect.sync(look), text => seen.push(text)),
    stop,
  )
  onTestFinished(() => {
    stop.abort()
    disk.rmSync(root, { recursive: true })
  })
  const write = (path: string, text: string) => {
    disk.mkdirSync(join(root, path, '..'), { recursive: true })
    disk.writeFileSync(join(root, path), text)
  }
  const sees = (text: string | null) => expect.poll(() => seen.at(-1), { timeout: 10_000 }).toBe(text)
  return { root, look, seen, write, sees }
}

test('follows a file from before its folders exist, through saves by rename and a replaced folder', async () => {
  const { root, write, sees, seen } = following('a/b/c.txt')
  await sees(null)
  write('a/b/c.txt', 'one')
  await sees('one')
  for (const text of ['two', 'three']) {
    write('a/b/draft', text)
    disk.renameSync(join(root, 'a/b/draft'), join(root, 'a/b/c.txt'))
    await sees(text)
  }
  disk.renameSync(join(root, 'a'), join(root, 'old'))
  await sees(null)
  write('a/b/c.txt', 'four')
  await sees('four')
  expect(seen).toEqual([null, 'one', 'two', 'three', null, 'four'])
})

test('follows the file behind a link', async () => {
  const { write, sees } = following('link.txt', {
    prepare(root) {
      disk.mkdirSync(join(root, 'real'))
      disk.writeFileSync(join(root, 'real/file.txt'), 'one')
      disk.symlinkSync('real/file.txt', join(root, 'link.txt'))
    },
  })
  await sees('one')
  write('real/file.txt', 'two')
  await sees('two')
})

test('follows a folder to any depth', async () => {
  const { write, sees } = following('a', { read: 'a/b/c/d.txt', recursive: true })
  for (const text of ['one', 'two']) {
    write('a/b/c/d.txt', text)
    await sees(text)
  }
})

test('does not look while only other files change', async () => {
  const { write, look } = following('a.txt')
  write('b.txt', 'other')
  await new Promise(resolve => setTimeout(resolve, 700))
  expect(look).toHaveBeenCalledTimes(1)
})

test('polls when the system has no watches left', async () => {
  vi.mocked(disk.watch).mockImplementation(() => {
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' })
  })
  onTestFinished(() => void vi.mocked(disk.watch).mockReset())
  const { write, sees } = following('a.txt')
  for (const text of ['one', 'two']) {
    write('a.txt', text)
    await sees(text)
  }
})
