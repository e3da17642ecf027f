// The user's own dsh: where its home is, and how to run it.
import { once } from 'node:events'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import spawn from 'cross-spawn'
import { UsageError } from './command.ts'
import { forShell } from './terminal.ts'

export const PLUGIN = 'dsh-live-ui'

export const DSH_OPTIONS = {
  home: { value: 'DIR', help: 'The dsh home. Default: $DSH_HOME, else ~/.dsh' },
  dsh: { value: 'PROGRAM', help: 'The dsh to run. Default: dsh on PATH' },
} as const

export interface Dsh {
  readonly program: string
  readonly home: string
}

/** The home is found by dsh's own rules. */
export function findDsh(given: { readonly home?: string; readonly dsh?: string }): Dsh {
  const home = given.home ?? (process.env.DSH_HOME?.trim() || '~/.dsh')
  const program = given.dsh ?? 'dsh'
  return { home: resolve(home.replace(/^~(?=$|[/\\])/, homedir)), program: /[/\\]/.test(program) ? resolve(program) : program }
}

export function profileFolder(home: string, profile: string): string {
  if (/^\.{1,2}$|^node_modules$|[/\\]/.test(profile)) throw new UsageError(`"${profile}" cannot be the name of a profile.`)
  return join(home, 'profiles', profile)
}

/** A command of dsh's for a profile's plugins, as a shell takes it. */
export const pluginCommand = (profile: string, ...args: string[]): string =>
  ['dsh', 'plugin', '--profile', profile, ...args].map(forShell).join(' ')

export interface Ran {
  readonly stdout: string
  /** Why it did not succeed, in its own words where it gave any. */
  readonly failure?: string
}

export interface RunOptions {
  readonly cwd?: string
  readonly env?: NodeJS.ProcessEnv
  readonly seconds: number
  readonly signal?: AbortSignal
}

/** Of an uncaught error that Node prints, only the message. */
function gist(output: string): string {
  const thrown = /^\w*Error(?: \[\w+\])?: (.+)$/m.exec(output)?.[1]
  return thrown ?? output.trim().split('\n').slice(-6).join('\n')
}

/** Never rejects. On Windows `dsh` and `pnpm` are `.cmd` files, which Node cannot start and cross-spawn can. */
export async function runProgram(
  program: string,
  args: readonly string[],
  { cwd, env, seconds, signal }: RunOptions,
): Promise<Ran> {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    signal,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const late = AbortSignal.timeout(seconds * 1000)
  try {
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout!),
      text(child.stderr!),
      once(child, 'close', { signal: late }),
    ])
    if (code === 0) return { stdout }
    return {
      stdout,
      failure: gist(stdout.includes('ERR_') ? stdout : stderr) || `${program} ended with ${code ?? child.signalCode}`,
    }
  } catch (error) {
    // A program that it started may still hold the pipes, which would keep this process alive.
    child.kill('SIGKILL')
    child.stdout?.destroy()
    child.stderr?.destroy()
    const { code, message } = error as NodeJS.ErrnoException
    return {
      stdout: '',
      failure: late.aborted ? `it took over ${seconds} s` : code === 'ENOENT' ? `${program} was not found` : message,
    }
  }
}

export const runDsh = ({ program, home }: Dsh, args: readonly string[], options: RunOptions): Promise<Ran> =>
  runProgram(program, args, { ...options, env: { ...options.env, DSH_HOME: home } })

export async function dshVersion(dsh: Dsh): Promise<Ran> {
  const { stdout, failure } = await runDsh(dsh, ['--version'], { seconds: 60 })
  return { stdout: stdout.trim(), failure }
}
