// Shell over the host's executor.
import { setTimeout as sleep } from 'node:timers/promises'
import type * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { LIMITS } from '../../../contract/limits.ts'
import type { Policy } from '../../../services/host/SandboxPolicy.ts'
import {
  type Command,
  type CommandOutput,
  type CommandResult,
  type Dialect,
  Shell,
  ShellError,
} from '../../../services/host/Shell.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type HostProcess, outputReader } from './commandOutput.ts'
import { hostCall } from './hostCall.ts'

interface Output {
  readonly text: string
  readonly truncated: boolean
}

interface HostResult extends Pick<CommandResult, 'exitCode' | 'signal' | 'timedOut'> {
  readonly stdout: Output
  readonly stderr: Output
}

interface Running extends HostProcess {
  readonly done: Promise<void>
  readonly exitCode: number | null
  readonly sandbox?: { readonly runnerFailed?: boolean }
  /** Not on the oldest hosts. It rejects if the command could not be started. */
  result?(): Promise<HostResult>
}

type HostShell = {
  /** Only on the PowerShell executor. */
  readonly pwshPath?: string
  /** Undefined on an executor that ignores the policy of a command. */
  readonly sandboxMode?: string
  resolve(request: {
    command: string
    workdir: string
    timeoutMs?: number
    onExpiry?: 'none'
    stdoutMaxBytes: number
    sandboxPolicy: Policy
    signal: AbortSignal
  }): unknown
} & (
  | { execute(spec: unknown): Promise<Running & { result(): Promise<HostResult> }> }
  | { readonly execute?: undefined; run(spec: unknown): Promise<HostResult>; start(spec: unknown): Running }
)

const NO_SANDBOX = 'SANDBOX_UNAVAILABLE'

const READ_EVERY_MS = 50
/** After a burst the next read waits longer, so that a command that never rests sends the page about 1 MB a second. */
const CHARACTERS_PER_MS = 1000

function specFor(
  shell: HostShell,
  { command, policy, timeoutMs }: Omit<Command, 'timeoutMs'> & Partial<Command>,
  abort: AbortSignal,
): unknown {
  if (shell.sandboxMode === undefined && policy.mode !== 'danger-full-access') {
    const message = `This host's shell has no sandbox, so it cannot run a command under ${policy.mode} mode.`
    throw new ShellError({ code: NO_SANDBOX, message, denied: false })
  }
  return shell.resolve({
    command,
    workdir: policy.workspaceRoot,
    ...(timeoutMs === undefined ? { onExpiry: 'none' } : { timeoutMs }),
    stdoutMaxBytes: LIMITS.commandOutputBytes,
    sandboxPolicy: policy,
    signal: abort,
  })
}

async function run(shell: HostShell, command: Command, abort: AbortSignal): Promise<CommandResult> {
  const spec = specFor(shell, command, abort)
  const { stdout, stderr, exitCode, signal, timedOut } = await (shell.execute
    ? (await shell.execute(spec)).result()
    : shell.run(spec))
  const truncated = { stdout: stdout.truncated, stderr: stderr.truncated }
  return { stdout: stdout.text, stderr: stderr.text, exitCode, signal, timedOut, truncated }
}

async function spawn(shell: HostShell, spec: unknown, onOutput: (output: CommandOutput) => void): Promise<number | null> {
  const running = shell.execute ? await shell.execute(spec) : shell.start(spec)
  const readNew = outputReader(running)
  const ended = new AbortController()
  const done = running.done.finally(() => ended.abort())
  for (let isLast = false; !isLast;) {
    isLast = ended.signal.aborted
    const outputs = readNew(isLast)
    for (const output of outputs) onOutput(output)
    const characters = outputs.reduce((sum, { text }) => sum + text.length, 0)
    await sleep(Math.max(READ_EVERY_MS, characters / CHARACTERS_PER_MS), undefined, { signal: ended.signal }).catch(() => {})
  }
  await done
  await running.result?.()
  if (!running.sandbox?.runnerFailed) return running.exitCode
  throw new ShellError({ code: NO_SANDBOX, message: "The host's sandbox could not start the command.", denied: false })
}

function dialectOf({ pwshPath }: HostShell): Dialect {
  if (pwshPath === undefined) return 'bash'
  return /powershell(\.exe)?$/i.test(pwshPath) ? 'powershell' : 'pwsh'
}

const shellCall = <A>(work: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, ShellError> =>
  hostCall(
    work,
    ({ code, message, cause }) =>
      new ShellError({ code: code === NO_SANDBOX ? code : 'EXEC_FAILED', message, cause, denied: false }),
  )

export const layer: HostLayer = optional(Shell, ['shell'], ({ shell }: { readonly shell: HostShell }) =>
  Layer.succeed(
    Shell,
    traced(Shell, {
      dialect: () => dialectOf(shell),
      run: command => shellCall(signal => run(shell, command, signal)),
      spawn: (command, onOutput) => shellCall(signal => spawn(shell, specFor(shell, command, signal), onOutput)),
    }),
  ),
)
