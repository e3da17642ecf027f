// Reads a command line, runs its subcommand, and turns whatever happens into an exit code.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as Commander from 'commander'
import { PACKAGE_ROOT } from '../assets/packageRoot.ts'
import { CannotRun } from '../utils/CannotRun.ts'
import { type Command, EXIT, type ExitCode, type Option, type Options, UsageError, type Values } from './command.ts'
import type { Entry } from './table.ts'
import { forTerminal } from './terminal.ts'

const PROGRAM = 'dsh-live-ui'

type Table = Readonly<Record<string, Entry>>

function toCommander(name: string, { short, value, choices, help }: Option, all: Options): Commander.Option {
  const placeholder = choices?.join('|') ?? value
  const option = new Commander.Option(`${short ? `-${short}, ` : ''}--${name}${placeholder ? ` <${placeholder}>` : ''}`, help)
  if (choices) return option.choices(choices)
  // Commander would take "--json" as the port in "--port --json".
  return value === undefined
    ? option
    : option.argParser(given => {
        if (given === '' || Object.keys(all).some(other => given === `--${other}`))
          throw new UsageError(`--${name} needs a value.`)
        return given
      })
}

/** Gives `subcommand` its options and its action. The action reports its exit code to `onEnd`. */
function declare(subcommand: Commander.Command, command: Command, onEnd: (code: ExitCode) => void): void {
  const options = Object.entries(command.options).map(([name, option]) => toCommander(name, option, command.options))
  for (const option of options) subcommand.addOption(option)
  const valueOf = (option: Commander.Option): unknown =>
    option.required
      ? subcommand.getOptionValue(option.attributeName())
      : subcommand.getOptionValueSource(option.attributeName()) === 'cli'
  subcommand
    .usage(`[options] ${command.operands}`)
    .description(command.description)
    .allowExcessArguments(command.operands !== '')
    .action(async () => {
      const values = Object.fromEntries(options.map(option => [option.name(), valueOf(option)]))
      onEnd(await command.run(subcommand.args, values as Values<Options>))
    })
}

async function dispatch(table: Table, args: readonly string[]): Promise<ExitCode> {
  let code: ExitCode = EXIT.clean
  const { version } = JSON.parse(await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string }
  const program = new Commander.Command(PROGRAM)
    .version(version, '-v, --version')
    .enablePositionalOptions()
    .exitOverride()
    // The descriptions are laid out by hand.
    .configureHelp({ boxWrap: text => text })
    .configureOutput({
      writeOut: text => console.log(text.trimEnd()),
      writeErr: text => console.error(text.trimEnd()),
      outputError: () => {},
    })
    .addHelpText('afterAll', '\nExit codes: 0 clean, 1 findings, 2 could not run.')
  // Only the subcommand that is asked for is loaded. The others are just listed.
  const asked = args[0] === 'help' ? args[1] : args[0]
  for (const [name, { summary, load }] of Object.entries(table)) {
    const subcommand = program.command(name).summary(summary)
    if (name === asked) declare(subcommand, (await load()).command, ended => (code = ended))
  }
  try {
    await program.parseAsync(args, { from: 'user' })
    return code
  } catch (error) {
    if (!(error instanceof Commander.CommanderError)) throw error
    if (error.exitCode === 0) return EXIT.clean
    if (error.code === 'commander.help') return EXIT.failed
    throw new UsageError(error.message.replace(/^error: /, ''))
  }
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
