import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { run } from '../../../src/cli/run.ts'
import { COMMANDS } from '../../../src/cli/table.ts'
import { workspacePath } from '../../../src/contract/canvas.ts'
import { project } from '../../support/cli.ts'

const FIXTURE = resolve('test/fixtures/shared/format-1.ui4a.zip')
const ENTRY = workspacePath('tally.ui4a.tsx')

function open(files?: Record<string, string>) {
  const folder = project(files)
  const printed: string[] = []
  for (const method of ['log', 'error'] as const)
    vi.spyOn(console, method).mockImplementation((...words) => void printed.push(words.join(' ')))
  onTestFinished(() => void vi.restoreAllMocks())
  async function command(...args: string[]) {
    const code = await run(COMMANDS, [...args, '--home', folder.path('home')])
    return `${code}: ${printed.splice(0).join('\n')}`
  }
  return { ...folder, command, here: ['--workspace', folder.folder] }
}

it('imports a ZIP after saying what it can reach, and shares it again', async () => {
  const { command, here, path } = open({ 'notes.txt': 'mine' })
  expect(await command('import', FIXTURE, ...here, '--dry-run')).toMatch(
    /^0: Tally\n[^]*\$dsh\/state: usePersistedState[^]*Would add/,
  )
  expect(await command('import', FIXTURE, ...here, '--sha256', '0'.repeat(64))).toMatch(/^2: .*its SHA-256 is/)
  expect(await command('import', path('none.zip'), ...here)).toMatch(/^2: .*no such file/)
  expect([existsSync(path('.dsh')), existsSync(path('home'))]).toEqual([false, false])

  expect(await command('import', FIXTURE, ...here)).toContain(`Added ${ENTRY}.`)
  const share = (entry: string, ...args: string[]) => command('share', path(entry), '-o', path('out.zip'), ...args)
  expect(await share(ENTRY)).toContain('with no saved values')
  expect(await share(ENTRY, '--with-values')).toContain('with 1 saved value.')
  expect(await command('import', path('out.zip'), ...here, '--without-values')).toContain('The id tally is taken.')
  expect(await share(workspacePath('tally-2.ui4a.tsx'), '--with-values')).toContain('with no saved values')
  expect(await command('share', path(ENTRY), '-o', path('notes.txt'))).toMatch(/^2: .*exists/)
  expect(readFileSync(path('notes.txt'), 'utf8')).toBe('mine')
})

it('keeps a library, and asks for the key where two items have one id', async () => {
  const card = (text: string) => `export default function Timer() { return "${text}" }\n`
  const { command, path, read } = open({ 'one.tsx': card('one'), 'two.tsx': card('two') })
  mkdirSync(path('other'))
  expect(await command('library', 'list')).toBe('0: The library is empty.')
  for (const file of ['one.tsx', 'two.tsx']) expect(await command('library', 'add', path(file))).toContain('Added timer')
  const refused = await command('library', 'remove', 'timer')
  expect(refused).toMatch(/^2: .*Name one by its key/)
  await command('library', 'remove', /^[\da-f]{8}/m.exec(refused)![0])
  expect(await command('library', 'copy', 'timer', '--workspace', path('other'))).toMatch(/^0: Added/)
  expect(read(`other/${workspacePath('timer.ui4a.tsx')}`)).toBe(card('one'))
})
