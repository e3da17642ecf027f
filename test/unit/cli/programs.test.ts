import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { pluginCommand, runProgram } from '../../../src/cli/dsh.ts'

const node = (code, seconds = 60) => runProgram(process.execPath, ['-e', code], { seconds })

it("gives a program's output, or why it failed", async () => {
  expect(await node('console.log("潮")')).toEqual({ stdout: '潮\n' })
  expect((await node('throw new Error("No profile.")')).failure).toBe('No profile.')
  expect((await node('process.exit(3)')).failure).toContain('ended with 3')
  expect((await node('setInterval(() => {}, 1000)', 1)).failure).toBe('it took over 1 s')
  expect((await runProgram('no-such-program', [], { seconds: 60 })).failure).toBe('no-such-program was not found')
})

it('starts a .cmd shim through cmd.exe, where the platform says that it is Windows', () => {
  const folder = mkdtempSync(join(tmpdir(), 'live-ui-windows-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'dsh.CMD'), '@echo off')
  writeFileSync(join(folder, 'cmd'), `#!/bin/sh\nprintf '%s\\n' "$@" > ${folder}/asked`, { mode: 0o755 })
  writeFileSync(
    join(folder, 'run.mjs'),
    `Object.defineProperty(process, 'platform', { value: 'win32' })
    Object.assign(process.env, { PATH: '${folder}', comspec: '${folder}/cmd' })
    const { runProgram } = await import('${new URL('../../../src/cli/dsh.ts', import.meta.url)}')
    await runProgram('dsh', ['add', 'a & b'], { seconds: 60 })`,
  )
  execFileSync(process.execPath, ['--import', 'tsx', join(folder, 'run.mjs')])
  const asked = readFileSync(join(folder, 'asked'), 'utf8').trim().split('\n')
  expect(asked.slice(-2)).toEqual(['/c', `""${folder}/dsh.CMD" "add" "a & b""`])
})

it('quotes a suggested command as Windows shells take it', () => {
  vi.stubGlobal('process', { ...process, platform: 'win32' })
  onTestFinished(() => void vi.unstubAllGlobals())
  expect(pluginCommand('desktop', 'add', 'C:\\My files\\a.tgz')).toBe('dsh plugin --profile desktop add "C:\\My files\\a.tgz"')
})
