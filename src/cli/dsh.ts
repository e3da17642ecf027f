// The user's own dsh: where its home is, and how to run it.
import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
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

/** Never rejects. */
export const runProgram = (program: string, args: readonly string[], { cwd, env, seconds, signal }: RunOptions): Promise<Ran> =>
  new Promise(done => {
    const limits = { timeout: seconds * 1000, maxBuffer: 2 ** 26, killSignal: 'SIGKILL' } as const
    const child = execFile(
      program,
      args,
      { cwd, env: { ...process.env, ...env }, signal, ...limits },
      (error, stdout, stderr) => {
        if (!error) done({ stdout })
        else if (error.code === 'ENOENT') done({ stdout, failure: `${program} was not found` })
        else if (error.killed) done({ stdout, failure: `it took over ${seconds} s` })
        else done({ stdout, failure: gist(stdout.includes('ERR_') ? stdout : stderr) || error.message })
      },
    )
    child.stdin?.end()
  })

export const runDsh = ({ program, home }: Dsh, args: readonly string[], options: RunOptions): Promise<Ran> =>
  runProgram(program, args, { ...options, env: { ...options.env, DSH_HOME: home } })

export async function dshVersion(dsh: Dsh): Promise<Ran> {
  const { stdout, failure } = await runDsh(dsh, ['--version'], { seconds: 60 })
  return { stdout: stdout.trim(), failure }
}
