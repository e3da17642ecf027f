// Installs the two hosts, and the pnpm and Node that they need, into the cache.
import { writeFile } from 'node:fs/promises'
import { delimiter, dirname, join } from 'node:path'
import { CACHE, filled } from './cache.ts'
import { launch, onPath, run, SHOWN, type Command } from './process.ts'

export const HOSTS = { current: '0.2.1-rc.2', oldest: '0.1.0-rc.8' } as const
export type HostName = keyof typeof HOSTS

/** A dsh that can be run. `path` is the PATH to run it with: `plugin add` needs pnpm there. */
export interface Dsh {
  readonly version: string
  readonly command: Command
  readonly path: string
}

/** dsh 0.1.0 asks for these by range, and does not stay up with their later releases. */
const CORDIS_FOR_OLDEST = {
  '@deepseek-ai/cordis': '4.0.1',
  '@deepseek-ai/cordis-plugin-group': '1.0.1',
  '@deepseek-ai/cordis-plugin-hmr': '1.0.16',
  '@deepseek-ai/cordis-plugin-include': '1.0.6',
  '@deepseek-ai/cordis-plugin-loader': '1.0.2',
  '@deepseek-ai/cordis-plugin-timer': '1.1.3',
}

function cached(name: string, what: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(CACHE, name)
  return filled(folder, draft => {
    console.error(`Installing ${what} into ${folder}. This happens once.`)
    return fill(draft)
  })
}

const writeManifest = (folder: string, fields: object): Promise<void> =>
  writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, ...fields }))

/** The folder that holds the package's commands. */
async function npmTool(name: string, major: number): Promise<string> {
  const folder = await cached(`${name}-${major}`, `${name} ${major}`, async draft => {
    await writeManifest(draft, { dependencies: { [name]: String(major) } })
    await run(['npm', 'install', '--prefix', draft, '--no-audit', '--no-fund', '--ignore-scripts'], { cwd: draft, ...SHOWN })
  })
  return join(folder, 'node_modules', '.bin')
}

/** A Node that the oldest host accepts: 22.19 or later. The current host brings its own. */
async function recentNode(): Promise<string> {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return process.execPath
  const target = `${process.platform}-${process.arch}`
  return join(await npmTool(target === 'darwin-arm64' ? `node-bin-${target}` : `node-${target}`, 24), 'node')
}

const pathWith = (...folders: string[]): string => [...folders, process.env.PATH].join(delimiter)

async function findPython(): Promise<string> {
  const usable = 'import sys, pip; sys.exit(sys.version_info < (3, 10))'
  for (const python of ['python3', 'python'].map(onPath)) {
    if (python && (await launch([python, '-c', usable]).ended).code === 0) return python
  }
  throw new Error(
    `dsh ${HOSTS.current} comes as a Python wheel. Installing it needs Python 3.10 or later with pip (Debian: apt-get install python3-pip).`,
  )
}

async function installCurrent(): Promise<Dsh> {
  const version = HOSTS.current
  const folder = await cached(`dsh-${version}`, `dsh ${version} (300 MB)`, async draft => {
    const pip = [await findPython(), '-m', 'pip', 'install', '--disable-pip-version-check'] as const
    await run([...pip, '--target', draft, `deepseek-harness-runtime-bin==${version}`], SHOWN)
  })
  const platform = process.platform === 'darwin' ? 'macos' : process.platform
  const program = join(folder, 'deepseek_harness_runtime', 'runtime', `deepseek-harness-sdk-runtime-${platform}-${process.arch}`)
  return { version, command: [program], path: pathWith(await npmTool('pnpm', 10)) }
}

async function installOldest(): Promise<Dsh> {
  const version = HOSTS.oldest
  const node = await recentNode()
  const path = pathWith(dirname(node), await npmTool('pnpm', 10))
  // With pnpm only: npm does not finish resolving dsh's dependency graph.
  const folder = await cached(`dsh-${version}`, `dsh ${version}`, async draft => {
    await writeManifest(draft, { dependencies: { '@deepseek-ai/dsh': version }, pnpm: { overrides: CORDIS_FOR_OLDEST } })
    const env = { ...process.env, PATH: path, npm_config_update_notifier: 'false' }
    await run(['pnpm', 'install', '--no-frozen-lockfile', '--ignore-scripts'], { cwd: draft, env, ...SHOWN })
  })
  return { version, command: [node, join(folder, 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js')], path }
}

export const installHost = (name: HostName): Promise<Dsh> => (name === 'current' ? installCurrent() : installOldest())

/** The user's own dsh, if there is one on PATH. */
export async function dshOnPath(env: NodeJS.ProcessEnv): Promise<Dsh | undefined> {
  const program = onPath('dsh')
  if (!program) return undefined
  const { stdout } = await run([program, '--version'], { env })
  return { version: stdout.trim(), command: [program], path: onPath('pnpm') ? pathWith() : pathWith(await npmTool('pnpm', 10)) }
}
