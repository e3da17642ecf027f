import { chmodSync, lstatSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { mend } from '../../../src/cli/doctor/mend.ts'
import { edit } from '../../../src/cli/doctor/problem.ts'
import { pluginCommand } from '../../../src/cli/dsh.ts'
import { readLedger } from '../../../src/cli/ledger/file.ts'
import { writeOutput } from '../../../src/cli/output.ts'

function fileWith(content: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'cli-files-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'file')
  writeFileSync(file, content)
  return { folder, file }
}

const LEDGER = '{\r\n"version": 1, "paths": ["café"], "entries": [] }'

it('writes through a link, and keeps the mode', async () => {
  const { folder, file } = fileWith('old')
  const link = join(folder, 'link')
  chmodSync(file, 0o660)
  symlinkSync(file, link)
  await writeOutput(link, 'new')
  expect([lstatSync(link).isSymbolicLink(), readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual([
    true,
    'new',
    0o660,
  ])
})

it('reads a ledger with a byte order mark, and refuses one that is not UTF-8', async () => {
  expect((await readLedger(fileWith(`\ufeff${LEDGER}`).file))?.paths).toEqual(['café'])
  await expect(readLedger(fileWith(Buffer.from(LEDGER, 'latin1')).file)).rejects.toThrow('it is not UTF-8 text')
})

it('does not mend a file that it could not write back as it is', async () => {
  const bytes = Buffer.from('# café\n', 'latin1')
  const { folder, file } = fileWith(bytes)
  await expect(mend({ home: folder, program: 'none' }, 'web', [edit(file, text => text)])).rejects.toThrow('is not UTF-8 text')
  expect(readFileSync(file)).toEqual(bytes)
})

it('quotes each word of a command that it suggests', () => {
  expect(pluginCommand('my web', 'add', "<2 it's >")).toBe(String.raw`dsh plugin --profile 'my web' add '<2 it'\''s >'`)
})
