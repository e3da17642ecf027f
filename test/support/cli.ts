// Runs the built command in a folder of files that the test makes.
import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'

export const CLI = join(PACKAGE_ROOT, 'dist/cli.js')

/** The folder goes when the test ends. The command's cache is inside it, and its CDN is off unless the arguments name one. */
export function project(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'live-ui-cli-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const env = { ...process.env, XDG_CACHE_HOME: join(folder, '.cache') }
  const path = (name: string) => join(folder, name)
  function write(name: string, text: string) {
    mkdirSync(dirname(path(name)), { recursive: true })
    writeFileSync(path(name), text)
  }
  for (const [name, text] of Object.entries(files)) write(name, text)

  const run = (...args: string[]) =>
    new Promise<{ code: number | null; stdout: string; stderr: string }>(resolve => {
      const all = [CLI, ...args, ...(args.includes('--cdn') ? [] : ['--cdn', 'off'])]
      const child = execFile(process.execPath, all, { cwd: folder, env, maxBuffer: Infinity }, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      )
    })
  return { folder, env, path, write, read: (name: string) => readFileSync(path(name), 'utf8'), run }
}
