// Reads a command line, runs its subcommand, and turns whatever happens into an exit code.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { nearNames } from '../checker/near.ts'
import { PACKAGE_ROOT } from '../assets/packageRoot.ts'
import { CannotRun } from '../utils/CannotRun.ts'
import { type Command, EXIT, type ExitCode, type Options, UsageError, type Values } from './command.ts'
import type { Entry } from './table.ts'
import { forTerminal } from './terminal.ts'

const PROGRAM = 'dsh-live-ui'
const HELP: Options = { help: { short: 'h', help: 'Show this help' } }
const EXIT_CODES = 'Exit codes: 0 clean, 1 findings, 2 could not run.'

type Table = Readonly<Record<string, Entry>>

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n')
}

const programHelp = (table: Table): string =>
  [
    `Usage: ${PROGRAM} <command> [options]`,
    `Commands:\n${columns(Object.entries(table).map(([name, { summary }]) => [name, summary]))}`,
    `"${PROGRAM} <command> --help" describes a command, and "${PROGRAM} --version" prints the version.`,
    EXIT_CODES,
  ].join('\n\n')

function commandHelp(name: string, command: Command): string {
  const options = Object.entries({ ...command.options, ...HELP }).map(([option, { short, value, choices, help }]) => {
    const spelling = [short && `-${short},`, `--${option}`, choices?.join('|') ?? value].filter(Boolean).join(' ')
    return [spelling, help] as const
  })
  const usage = ['Usage:', PROGRAM, name, '[options]', command.operands].join(' ').trimEnd()
  return [usage, command.description, `Options:\n${columns(options)}`, EXIT_CODES].join('\n\n')
}

function unknown(what: string, given: string, known: readonly string[]): UsageError {
  const [near] = nearNames(given, known)
  return new UsageError(`Unknown ${what} "${given}".${near ? ` Did you mean "${near}"?` : ''}`)
}

function parse(args: readonly string[], declared: Options): { operands: string[]; values: Record<string, string | boolean> } {
  const takesValue = (name: string): boolean => (declared[name]?.value ?? declared[name]?.choices) !== undefined
  const names = Object.keys(declared)
  const options = Object.fromEntries(
    Object.entries(declared).map(([name, { short }]) => [
      name,
      { type: takesValue(name) ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  )
  const { tokens, positionals } = parseArgs({ args: [...args], options, strict: false, tokens: true })
  const values: Record<string, string | boolean> = Object.fromEntries(
    names.filter(name => !takesValue(name)).map(name => [name, false]),
  )
  for (const token of tokens) {
    if (token.kind !== 'option') continue
    const { name, rawName, value, inlineValue } = token
    if (!names.includes(name))
      throw unknown(
        'option',
        rawName,
        names.map(known => `--${known}`),
      )
    const { choices } = declared[name]!
    if (!takesValue(name) && value !== undefined) throw new UsageError(`${rawName} takes no value.`)
    if (takesValue(name) && (!value || (!inlineValue && value.startsWith('--'))))
      throw new UsageError(`${rawName} needs a value.`)
    if (value && choices && !choices.includes(value))
      throw new UsageError(`${rawName} takes ${choices.join(' or ')}, not "${value}".`)
    values[name] = value ?? true
  }
  return { operands: positionals, values }
}

function print(text: string): ExitCode {
  console.log(text)
  return EXIT.clean
}

async function dispatch(table: Table, [name, ...args]: readonly string[]): Promise<ExitCode> {
  if (name === undefined) throw new CannotRun(`No command was given.\n\n${programHelp(table)}`)
  if (name === 'help' && args[0] !== undefined) return dispatch(table, [args[0], '--help'])
  if (['help', '--help', '-h'].includes(name)) return print(programHelp(table))
  if (['--version', '-v'].includes(name))
    return print(JSON.parse(await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version)
  if (name.startsWith('-')) throw unknown('option', name, ['--help', '--version'])
  if (!Object.hasOwn(table, name)) throw unknown('command', name, Object.keys(table))
  const { command } = await table[name]!.load()
  const { operands, values } = parse(args, { ...command.options, ...HELP })
  if (values.help) return print(commandHelp(name, command))
  if (command.operands === '' && operands.length > 0) throw new UsageError(`${name} takes only options, not "${operands[0]}".`)
  return command.run(operands, values as Values<Options>)
}

export async function run(table: Table, args: readonly string[]): Promise<ExitCode> {
  try {
    return await dispatch(table, args)
  } catch (error) {
    console.error(`${PROGRAM}:`, error instanceof CannotRun ? forTerminal(error.message) : error)
    const topic = args[0] !== undefined && Object.hasOwn(table, args[0]) ? `${PROGRAM} ${args[0]}` : PROGRAM
    if (error instanceof UsageError) console.error(`See "${topic} --help".`)
    return EXIT.failed
  }
}
