// Shell over the host's executor.
import * as Layer from 'effect/Layer'
import { LIMITS } from '../../../contract/limits.ts'
import type { Policy } from '../../../services/host/SandboxPolicy.ts'
import { type Command, type CommandResult, Shell, ShellError } from '../../../services/host/Shell.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'

interface Output {
  readonly text: string
  readonly truncated: boolean
}

interface HostResult extends Pick<CommandResult, 'exitCode' | 'signal' | 'timedOut'> {
  readonly stdout: Output
  readonly stderr: Output
}

type HostShell = {
  /** Undefined on an executor that ignores the policy of a command. */
  readonly sandboxMode?: string
  resolve(request: {
    command: string
    workdir: string
    timeoutMs: number
    stdoutMaxBytes: number
    sandboxPolicy: Policy
    signal: AbortSignal
  }): unknown
} & (
  | { execute(spec: unknown): Promise<{ result(): Promise<HostResult> }> }
  | { readonly execute?: undefined; run(spec: unknown): Promise<HostResult> }
)

const NO_SANDBOX = 'SANDBOX_UNAVAILABLE'

async function run(shell: HostShell, { command, policy, timeoutMs }: Command, abort: AbortSignal): Promise<CommandResult> {
  if (shell.sandboxMode === undefined && policy.mode !== 'danger-full-access') {
    const message = `This host's shell has no sandbox, so it cannot run a command under ${policy.mode} mode.`
    throw new ShellError({ code: NO_SANDBOX, message, denied: false })
  }
  const spec = shell.resolve({
    command,
    workdir: policy.workspaceRoot,
    timeoutMs,
    stdoutMaxBytes: LIMITS.commandOutputBytes,
    sandboxPolicy: policy,
    signal: abort,
  })
  const { stdout, stderr, exitCode, signal, timedOut } = await (shell.execute
    ? (await shell.execute(spec)).result()
    : shell.run(spec))
  const truncated = { stdout: stdout.truncated, stderr: stderr.truncated }
  return { stdout: stdout.text, stderr: stderr.text, exitCode, signal, timedOut, truncated }
}

export const layer: HostLayer = optional(Shell, ['shell'], ({ shell }: { readonly shell: HostShell }) =>
  Layer.succeed(
    Shell,
    traced(Shell, {
      run: command =>
        hostCall(
          signal => run(shell, command, signal),
          ({ code, message, cause }) =>
            new ShellError({ code: code === NO_SANDBOX ? code : 'EXEC_FAILED', message, cause, denied: false }),
        ),
    }),
  ),
)
