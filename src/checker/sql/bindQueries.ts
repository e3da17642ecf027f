// Checks a card's literal queries against the workspace's files. The SQL is a model's, so that happens in a process of its own.
import { execFile } from 'node:child_process'
import { basename, join } from 'node:path'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import type { CheckResult } from '../../contract/finding.ts'
import type { CardSource } from '../../contract/source.ts'

const PATIENCE_MS = 30_000

/** A host that is one executable has no Node of its own to lend. */
const NODE = /^node(js)?(\.exe)?$/i.test(basename(process.execPath)) ? process.execPath : 'node'

const unchecked = (why: string): CheckResult => ({ findings: [], skipped: [{ what: 'the queries', why }] })

export async function bindQueries(source: CardSource, workspace: string | undefined, signal?: AbortSignal): Promise<CheckResult> {
  if (!Object.values(source.files).some(text => text.includes('$dsh/data'))) return { findings: [], skipped: [] }
  if (workspace === undefined) return unchecked('no workspace is given')
  const { PATH, SystemRoot } = process.env
  const options = { timeout: PATIENCE_MS, killSignal: 'SIGKILL', signal, env: { PATH, SystemRoot }, windowsHide: true } as const
  return new Promise(resolve => {
    const child = execFile(NODE, [join(PACKAGE_ROOT, 'dist/binder.js')], options, (error, stdout) =>
      resolve(error ? unchecked(error.killed ? 'that took too long' : error.message.split('\n')[0]!) : JSON.parse(stdout)),
    )
    child.stdin!.on('error', () => {}).end(JSON.stringify({ source, workspace }))
  })
}
