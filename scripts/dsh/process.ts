// Child processes that never outlive this one.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export interface Ended {
  readonly code: number | null
  readonly stdout: string
  readonly stderr: string
}

export interface Running {
  readonly child: ChildProcess
  readonly output: { stdout: string; stderr: string }
  /** Rejects only if the program could not be started. */
  readonly ended: Promise<Ended>
}

export type Command = readonly [program: string, ...args: string[]]

const children = new Set<ChildProcess>()
process.on('exit', () => children.forEach(child => child.kill('SIGKILL')))

export function launch([program, ...args]: Command, options: SpawnOptions = {}): Running {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options })
  children.add(child)
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) child[name]?.setEncoding('utf8').on('data', text => (output[name] += text))
  const ended = new Promise<Ended>((resolve, reject) => {
    child.on('error', error => reject(new Error(`Could not start ${program}: ${error.message}`)))
    child.on('close', code => resolve({ code, ...output }))
  }).finally(() => children.delete(child))
  return { child, output, ended }
}

/** Runs a command to its end, and rejects with its output unless it succeeds. */
export async function run(command: Command, options?: SpawnOptions): Promise<Ended> {
  const ended = await launch(command, options).ended
  if (ended.code !== 0) throw new Error(`${command.join(' ')} failed.\n${ended.stdout}${ended.stderr}`)
  return ended
}

/** The options that let a command's own progress through, on standard error. */
export const SHOWN: SpawnOptions = { stdio: ['ignore', 2, 2] }

export const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map(folder => join(folder, name))
    .find(path => existsSync(path))
