// test/fixtures/eval/format-1 was written by the command of commit f1c1ed4. figures.json is what its `eval report --json` printed.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGE_ROOT } from '../../../src/assets/packageRoot.ts'
import { readCases } from '../../../src/cli/eval/cases.ts'
import { compare } from '../../../src/cli/eval/compare.ts'
import { readRun, saveOutcome } from '../../../src/cli/eval/folder.ts'
import { runAsPage } from '../../../src/cli/eval/page.tsx'
import { summaryAsJson } from '../../../src/cli/eval/summary.ts'
import { project } from '../../support/cli.ts'

const FIXTURE = join(PACKAGE_ROOT, 'test/fixtures/eval/format-1')
const json = (file: string) => JSON.parse(readFileSync(join(FIXTURE, file), 'utf8'))

function copy() {
  const made = project()
  cpSync(join(FIXTURE, 'run'), made.folder, { recursive: true })
  return made
}

test('a run of format 1 gives the figures and the pictures that it gave then', async () => {
  const run = await readRun(join(FIXTURE, 'run'))
  expect(JSON.parse(summaryAsJson(run))).toMatchObject(json('figures.json'))
  const pictures = (page: string) => page.match(/(?<=src=")pictures[^"]+/g)
  expect(pictures(runAsPage(run))).toEqual(pictures(readFileSync(join(FIXTURE, 'run/index.html'), 'utf8')))
  expect(compare(run, run).measures).toMatchObject({ cardRate: { pairs: 3 }, cardBytes: { pairs: 2 } })
  expect(await readCases(join(FIXTURE, 'cases.json'))).toEqual(run.plan.cases)
})

test('it becomes format 2 when it is added to, and loses nothing', async () => {
  const { folder } = copy()
  const run = await readRun(folder)
  await saveOutcome(run, run.trials[0]!, run.trials[0]!.outcome!)
  const [before, after] = [await readRun(join(FIXTURE, 'run')), await readRun(folder)]
  expect(after.plan).toEqual({ ...before.plan, format: 2 })
  expect(after.trials).toEqual(before.trials)
})

test('a later format is refused by name', async () => {
  const { folder, write } = copy()
  write('run.json', JSON.stringify({ ...json('run/run.json'), format: 3 }))
  await expect(readRun(folder)).rejects.toThrow(/at \/format: This version of dsh-live-ui reads formats 1 and 2/)
})
