// Commands, run by the host inside its sandbox.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import { classify, type FailureInput, type ServiceFailure } from '../errors.ts'
import type { Policy } from './SandboxPolicy.ts'

export interface Command {
  readonly command: string
  /** It runs in this policy's workspace. */
  readonly policy: Policy
  readonly timeoutMs: number
}

export interface CommandResult {
  readonly stdout: string
  readonly stderr: string
  /** Null when a signal ended it. */
  readonly exitCode: number | null
  readonly signal: string | null
  readonly timedOut: boolean
  readonly truncated: { readonly stdout: boolean; readonly stderr: boolean }
}

export interface CommandOutput {
  readonly stream: 'stdout' | 'stderr'
  readonly text: string
  /** Output before this was lost, because it came faster than it was read. */
  readonly afterGap: boolean
}

/** `pwsh` is PowerShell 7, and `powershell` is Windows PowerShell 5.1. */
export type Dialect = 'bash' | 'pwsh' | 'powershell'

const CODES = ['SANDBOX_UNAVAILABLE', 'EXEC_FAILED'] as const
export type ShellErrorCode = (typeof CODES)[number]

/** The command did not run. The message has the host's reason. */
export class ShellError extends Data.TaggedError('ShellError')<ServiceFailure<ShellErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

/** A non-zero exit or a timeout is a result. Interrupting `run` or `spawn` kills the command. */
export class Shell extends Context.Tag('dsh-live-ui/Shell')<
  Shell,
  {
    readonly dialect: () => Dialect
    readonly run: (command: Command) => Effect.Effect<CommandResult, ShellError>
    /** Runs with no time limit, and gives the exit code: null when a signal ended it. */
    readonly spawn: (
      command: Omit<Command, 'timeoutMs'>,
      onOutput: (output: CommandOutput) => void,
    ) => Effect.Effect<number | null, ShellError>
  }
>() {}
