// Carries out a profile's mends, after a backup. If the install fails, the profile is put back as it was.
import { isUtf8 } from 'node:buffer'
import { existsSync } from 'node:fs'
import { copyFile, lstat, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { type Dsh, PLUGIN, profileFolder, runDsh, runProgram } from '../dsh.ts'
import { writeOutput } from '../output.ts'
import type { Mend } from './problem.ts'

const INSTALL_SECONDS = 600

export interface Mended {
  /** The folder that holds the earlier files, at their paths in the home. */
  readonly backup?: string
  readonly failure?: string
}

/** With its byte order mark and line endings. Bytes that are not UTF-8 would not be written back as they are. */
async function readExactly(file: string): Promise<string> {
  const bytes = await readFile(file)
  if (!isUtf8(bytes)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`)
  return bytes.toString()
}

async function backUp(home: string, profile: string, files: readonly string[]): Promise<string> {
  const parent = join(home, 'live-ui', 'backups')
  await mkdir(parent, { recursive: true })
  const backup = await mkdtemp(join(parent, `${profile}-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}-`))
  for (const file of files) {
    const copy = join(backup, relative(home, file))
    await mkdir(dirname(copy), { recursive: true })
    await copyFile(file, copy)
  }
  return backup
}

/** pnpm itself, since `dsh plugin` would also rewrite package.json, and may turn on bundles that the user turned off. */
async function install(folder: string): Promise<string | undefined> {
  const installed = join(folder, 'node_modules', PLUGIN)
  // pnpm trusts what it finds in place. The old copy waits outside node_modules, which pnpm may empty.
  const aside = join(folder, `.${PLUGIN}.${process.pid}.aside`)
  const present = await lstat(installed).catch(() => undefined)
  if (present) await rename(installed, aside)
  const flags = ['--no-frozen-lockfile', '--config.confirm-modules-purge=false', '--config.optimistic-repeat-install=false']
  const { failure } = await runProgram('pnpm', ['install', ...flags], { cwd: folder, seconds: INSTALL_SECONDS })
  if (present && failure !== undefined && !existsSync(installed)) {
    await mkdir(dirname(installed), { recursive: true })
    await rename(aside, installed)
  }
  await rm(aside, { recursive: true, force: true })
  return failure && `pnpm install failed: ${failure}`
}

export async function mend(dsh: Dsh, profile: string, mends: readonly Mend[]): Promise<Mended> {
  const create = mends.find(step => step.kind === 'create')
  if (create) {
    const { failure } = await runDsh(dsh, ['plugin', '--profile', profile, 'add', create.source], { seconds: INSTALL_SECONDS })
    return { failure }
  }
  const folder = profileFolder(dsh.home, profile)
  const installs = mends.some(step => step.kind === 'install')
  const changed = new Map<string, string>()
  for (const step of mends) {
    if (step.kind === 'edit') changed.set(step.file, step.change(changed.get(step.file) ?? (await readExactly(step.file))))
  }
  const touched = installs ? ['package.json', 'pnpm-lock.yaml'].map(name => join(folder, name)) : []
  const files = [...new Set([...changed.keys(), ...touched])].filter(file => existsSync(file))
  const backup = await backUp(dsh.home, profile, files)

  for (const [file, text] of changed) await writeOutput(file, text)
  const failure = installs ? await install(folder) : undefined
  if (failure !== undefined)
    for (const file of files) await writeOutput(file, await readFile(join(backup, relative(dsh.home, file))))
  return { backup, failure }
}
