// dsh-live-ui doctor: finds out why dsh shows no cards, and mends what it can.
import { statSync } from 'node:fs'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type Command, defineCommand, EXIT } from '../command.ts'
import { DSH_OPTIONS, findDsh } from '../dsh.ts'
import { forTerminal } from '../terminal.ts'
import { examine, type Report, type Request } from './examine.ts'
import { mend } from './mend.ts'
import { type Attempt, findingsOf, reportAsJson, reportAsText } from './print.ts'
import { anchored, isGone } from './source.ts'

async function mendAll({ dsh }: Request, report: Report): Promise<Attempt[]> {
  const attempts: Attempt[] = []
  for (const { name, problems } of report.profiles) {
    const mendable = problems.filter(problem => problem.mends)
    if (mendable.length === 0) continue
    console.error(`Mending profile ${name}.`)
    const mends = mendable.flatMap(problem => problem.mends ?? [])
    const mended = await mend(dsh, name, mends).catch((error: Error) => {
      throw new CannotRun(`Cannot mend profile ${name}: ${error.message}`)
    })
    attempts.push({ profile: name, problems: mendable.map(problem => problem.id), ...mended })
  }
  return attempts
}

export const command: Command = defineCommand({
  operands: '',
  description: `Finds the dsh home and the host's version, and checks the plugin in each profile. Each finding gives its fix.

Nothing is changed without --fix, which first makes a backup, and keeps all else in a file as it is.`,
  options: {
    fix: { help: 'Mend what can be mended, then check again' },
    profile: { value: 'NAME', help: 'Check only this profile, as the one in use. Otherwise web and desktop count as in use' },
    from: { value: 'SOURCE', help: 'The packed file, folder or git URL that --fix installs from, if a profile has lost its own' },
    ...DSH_OPTIONS,
    json: { help: 'Print the report as JSON' },
  },
  async run(_, values) {
    const dsh = findDsh(values)
    if (!statSync(dsh.home, { throwIfNoEntry: false })?.isDirectory()) {
      throw new CannotRun(`There is no dsh home at ${dsh.home}. Run dsh once, or name its home with --home or DSH_HOME.`)
    }
    const from = values.from && anchored(values.from, process.cwd())
    if (from && (isGone(from, process.cwd()) || /^[^:]+\.tgz$/.test(from))) throw new CannotRun(`There is no ${values.from}.`)

    const request: Request = { dsh, profile: values.profile, from }
    const before = await examine(request)
    const attempts = values.fix ? await mendAll(request, before) : []
    const report = attempts.length > 0 ? await examine(request) : before
    console.log(values.json ? reportAsJson(report, attempts) : forTerminal(reportAsText(report, attempts)))
    return findingsOf(report).length > 0 ? EXIT.findings : EXIT.clean
  },
})
