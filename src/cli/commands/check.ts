// dsh-live-ui check: runs the checker on cards.
import { type Finding, isError, type Skipped } from '../../contract/finding.ts'
import { check } from '../../node/checking/check.ts'
import { findCards, STANDARD_INPUT } from '../cards.ts'
import { type Command, defineCommand, UsageError } from '../command.ts'
import { startProgress } from '../progress.ts'
import { exitCodeOf, type Results, resultsAsJson, resultsAsText } from '../results.ts'

const OTHER_RUNGS: readonly Skipped[] = [
  { what: 'replay', why: 'the cards were not streamed' },
  { what: 'render', why: 'the cards were not run' },
]

export const command: Command = defineCommand({
  operands: '<files or folders>',
  description: `Compiles and links each card, and applies every rule.

A card is a .tsx or .jsx file, a canvas (<id>.ui4a.tsx with its folder <id>/), or a ui4a/tsx
fence in a Markdown file. Folders are searched for all three. "-" reads standard input.`,
  options: {
    json: { help: 'Print the result as JSON' },
    all: { help: 'List every warning, not only the first three of a rule in a file' },
    'errors-only': { help: 'Leave warnings out, so that only errors give exit code 1' },
    cdn: { value: 'URL|off', help: 'As the setting. With "off", a package that is not built in is an error' },
  },
  async run(operands, values) {
    if (operands.length === 0 && process.stdin.isTTY) throw new UsageError('Name a file or folder to check.')
    if (values.cdn !== undefined && values.cdn !== 'off' && !/^https?:\/\/./.test(values.cdn))
      throw new UsageError(`--cdn takes an http(s) URL or "off", not "${values.cdn}".`)
    const found = await findCards(operands.length > 0 ? operands : [STANDARD_INPUT])

    const findings: Finding[] = []
    const skipped = [...found.skipped]
    const progress = startProgress('Checking', found.cards.length)
    for (const { name, source, locate } of found.cards) {
      progress.step(name)
      const result = check(source, values.cdn !== 'off')
      for (const finding of result.findings)
        if (isError(finding) || !values['errors-only']) findings.push({ ...finding, ...locate(finding) })
      skipped.push(...result.skipped.map(({ what, why }) => ({ what: `${what} in ${name}`, why })))
    }
    progress.done()

    const results: Results = { cards: found.cards.map(card => card.name), findings, skipped: [...skipped, ...OTHER_RUNGS] }
    console.log(values.json ? resultsAsJson(results) : resultsAsText(results, values.all))
    return exitCodeOf(results)
  },
})
