// `npm test`: sets up, runs lint, types and every test, and ends with the line "N passed, N failed".
// Arguments go to vitest, and leave out lint and types.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { JsonTestResults } from 'vitest/reporters'
import { HOSTS, installHost, type HostName } from './dsh/install.ts'
import { packPlugin } from './dsh/pack.ts'
import { launch, type Command } from './dsh/process.ts'
import { ensurePrograms } from './system.ts'

const filters = process.argv.slice(2)
const hosts = Object.keys(HOSTS) as HostName[]
const folder = mkdtempSync(join(tmpdir(), 'dsh-live-ui-test-'))
const count = { passed: 0, failed: 0, skipped: 0 }

async function succeeds(command: Command, env: NodeJS.ProcessEnv = process.env): Promise<boolean> {
  return (await launch(command, { stdio: 'inherit', env }).ended).code === 0
}

async function vitest(projects: readonly string[], packed: string): Promise<void> {
  const report = join(folder, `${projects.join('-')}.json`)
  const flags = ['--passWithNoTests', '--reporter=default', '--reporter=json', `--outputFile.json=${report}`]
  const command = ['vitest', 'run', ...projects.map(name => `--project=${name}`), ...flags, ...filters] as const
  const ok = await succeeds(command, { ...process.env, DSH_LIVE_UI_PACKED: packed })
  const results: Partial<JsonTestResults> = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : {}
  count.passed += results.numPassedTests ?? 0
  count.skipped += results.numPendingTests ?? 0
  // A file that did not load, or an unhandled error, fails the run without failing a test.
  count.failed += Math.max(results.numFailedTests ?? 0, ok ? 0 : 1)
}

try {
  await ensurePrograms(['chromium', 'bubblewrap'])
  for (const host of hosts) await installHost(host)
  for (const script of filters.length > 0 ? [] : ['lint', 'typecheck']) {
    if (!(await succeeds(['npm', 'run', script]))) count.failed++
  }
  console.error('Building and packing the plugin.')
  const packed = await packPlugin(folder)
  await vitest(['unit', 'browser'], packed)
  // A host's files run one after another, so the two hosts get a process each.
  await Promise.all(hosts.map(host => vitest([host], packed)))
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  count.failed++
} finally {
  rmSync(folder, { recursive: true, force: true })
}

if (count.skipped > 0) console.log(`${count.skipped} skipped`)
console.log(`${count.passed} passed, ${count.failed} failed`)
process.exitCode = count.failed === 0 && count.passed > 0 ? 0 : 1
