import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { CannotRun } from '../../../src/utils/CannotRun.ts'
import { defineCommand, EXIT, wholeNumber } from '../../../src/cli/command.ts'
import { startProgress } from '../../../src/cli/progress.ts'
import { run } from '../../../src/cli/run.ts'

const ran = vi.fn()
const command = defineCommand({
  operands: '<files>',
  description: 'Paints files.',
  options: {
    json: { help: 'Print JSON' },
    'no-edges': { help: 'Leave out the edges' },
    port: { value: 'N', short: 'p', help: 'Listen here' },
    theme: { choices: ['light', 'dark'], help: 'Which theme' },
  },
  async run(operands, values) {
    if (values.port) wholeNumber('port', values.port, 0, 65535)
    if (operands.includes('missing')) throw new CannotRun('No such file: missing')
    if (operands.includes('bug')) throw new TypeError('a bug')
    ran(operands, values)
    return EXIT.findings
  },
})
const other = vi.fn()
const table = {
  paint: { summary: 'Paint files', load: async () => ({ command }) },
  other: { summary: 'Other work', load: other },
}

let out: string, err: string
beforeEach(() => {
  out = err = ''
  vi.spyOn(console, 'log').mockImplementation(text => void (out += `${text}\n`))
  vi.spyOn(console, 'error').mockImplementation((...parts) => void (err += `${parts.join(' ')}\n`))
})
afterEach(() => {
  vi.restoreAllMocks()
  vi.useRealTimers()
})

describe('the command line', () => {
  it('runs the one subcommand, with its values and its exit code', async () => {
    expect(await run(table, ['paint', 'a', '-p', '80', '--theme=dark', '-', '--', '--b'])).toBe(1)
    expect(ran).toHaveBeenLastCalledWith(['a', '-', '--b'], { json: false, 'no-edges': false, port: '80', theme: 'dark' })
    await run(table, ['paint', '--no-edges', '--json'])
    expect(ran).toHaveBeenLastCalledWith([], { json: true, 'no-edges': true })
    expect(other).not.toHaveBeenCalled()
  })

  it('has help for itself and for each subcommand', async () => {
    expect(await run(table, ['--help'])).toBe(0)
    expect(out).toMatch(/paint +Paint files\n +other +Other work/)
    expect(await run(table, ['help', 'paint'])).toBe(0)
    expect(out).toMatch(/Usage: dsh-live-ui paint \[options\] <files>[^]*-p, --port <N> +Listen here\n +--theme <light\|dark>/)
  })

  it.each([
    [[], 'Usage: dsh-live-ui [options] [command]'],
    [['piant'], "unknown command 'piant'\n(Did you mean paint?)"],
    [['a\u001b[2Jb'], "unknown command 'a [2Jb'"],
    [['constructor'], "unknown command 'constructor'"],
    [['paint', '--jsno'], `unknown option '--jsno'\n(Did you mean --json?)\nSee "dsh-live-ui paint --help".`],
    [['paint', '--json=1'], "unknown option '--json=1'"],
    [['paint', '--port'], "option '-p, --port <N>' argument missing"],
    [['paint', '--port', '--json'], '--port needs a value.'],
    [['paint', '--port', '8o'], '--port takes a whole number from 0 to 65535, not "8o".'],
    [['paint', '--theme', 'blue'], "argument 'blue' is invalid. Allowed choices are light, dark."],
    [['paint', 'missing'], 'dsh-live-ui: No such file: missing'],
    [['paint', 'bug'], 'TypeError: a bug'],
  ])('cannot run %j', async (args, message) => {
    expect(await run(table, args)).toBe(2)
    expect(err).toContain(message)
    expect(out).toBe('')
  })
})

it('logs progress only for long work, and now and then', () => {
  vi.useFakeTimers()
  const lines: string[] = []
  const progress = startProgress('Checking', 4, { write: (line: string) => lines.push(line) } as never)
  for (const item of ['a', 'b', 'c', 'd\u001b[2J']) {
    progress.step(item)
    vi.advanceTimersByTime(3000)
  }
  progress.done()
  expect(lines).toEqual(['Checking 2/4 b\n', 'Checking 4/4 d [2J\n'])
})
