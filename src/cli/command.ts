// What a subcommand is: its options, its help, and how it ends.
import { CannotRun } from '../utils/CannotRun.ts'

/** `clean`: nothing to report. `findings`: it ran, and found something. `failed`: it could not run. */
export const EXIT = { clean: 0, findings: 1, failed: 2 } as const
export type ExitCode = (typeof EXIT)[keyof typeof EXIT]

/** The command line itself is wrong, so the message also points to `--help`. */
export class UsageError extends CannotRun {}

export interface Option {
  readonly help: string
  /** What the help calls its value, such as `DIR`. Without it, the option is a switch. */
  readonly value?: string
  readonly short?: string
  readonly choices?: readonly string[]
}

export type Options = Readonly<Record<string, Option>>

export type Values<Declared extends Options> = {
  readonly [Name in keyof Declared]: Declared[Name] extends { readonly choices: readonly (infer Choice)[] }
    ? Choice | undefined
    : Declared[Name] extends { readonly value: string }
      ? string | undefined
      : boolean
}

export interface Command<Declared extends Options = Options> {
  /** What follows the command's name, such as `<files or folders>`. */
  readonly operands: string
  /** The paragraphs of its help. */
  readonly description: string
  readonly options: Declared
  run(operands: readonly string[], values: Values<Declared>): Promise<ExitCode>
}

export const defineCommand = <const Declared extends Options>(command: Command<Declared>): Command =>
  command as unknown as Command

/** The value of an option that takes a whole number. */
export function wholeNumber(option: string, value: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  const number = /^\d+$/.test(value) ? Number(value) : Number.NaN
  if (number >= least && number <= most) return number
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`
  throw new UsageError(`--${option} takes a whole number ${range}, not "${value}".`)
}
