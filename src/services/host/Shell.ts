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

const CODES = ['SANDBOX_UNAVAILABLE', 'EXEC_FAILED'] as const
export type ShellErrorCode = (typeof CODES)[number]

/** The command did not run. The message has the host's reason. */
export class ShellError extends Data.TaggedError('ShellError')<ServiceFailure<ShellErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

/** A non-zero exit or a timeout is a result. Interrupting `run` kills the command. */
export class Shell extends Context.Tag('dsh-live-ui/Shell')<
  Shell,
  { readonly run: (command: Command) => Effect.Effect<CommandResult, ShellError> }
>() {}
