// Runs the built command against a throwaway host, as a user who has that dsh on PATH.
import { mkdirSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Dsh } from '../../scripts/dsh/install.ts'
import type { Host } from '../../scripts/dsh/host.ts'
import { launch } from '../../scripts/dsh/process.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'

/** `path` with a new folder in front, under `parent`, whose `dsh` runs `command`. */
export function pathWithDsh(parent: string, command: Dsh['command'], path = process.env.PATH) {
  const folder = join(parent, 'bin')
  mkdirSync(folder, { recursive: true })
  const words = command.map(word => JSON.stringify(word)).join(' ')
  writeFileSync(join(folder, 'dsh'), `#!/bin/sh\nexec ${words} "$@"\n`, { mode: 0o755 })
  return folder + delimiter + path
}

/** It keeps the caller's own HOME, where pnpm has its store and its registry settings. */
export function runCommand(host: Host, args: readonly string[], env?: NodeJS.ProcessEnv) {
  const PATH = pathWithDsh(host.root, host.command, host.env.PATH)
  const own = { HOME: process.env.HOME, PATH, npm_config_package_import_method: 'copy' }
  const command = [process.execPath, join(PACKAGE_ROOT, 'dist/cli.js'), ...args] as const
  return launch(command, { cwd: host.workspace, env: { ...process.env, ...host.env, ...own, ...env } }).ended
}
