// `npm run bench`: what streaming costs, in Chromium, each figure beside its baseline from the same run.
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { HOSTS, installHost } from '../scripts/dsh/install.ts'
import { packPlugin } from '../scripts/dsh/pack.ts'
import { findCards } from '../src/cli/cards.ts'
import { launchChromium } from '../src/checker/browser/chromium.ts'
import { wholeNumber } from '../src/cli/command.ts'
import { PACKAGE_ROOT } from '../src/assets/packageRoot.ts'
import { clientSize, compileTime, firstContent } from './compiling.ts'
import { leaks, longChat } from './growth.ts'
import { passing, returning } from './leaving.ts'
import { longList } from './listing.ts'
import { patching } from './patching.ts'
import { largeQueries, smallQueries } from './queries.ts'
import { HEAD, line } from './report.ts'
import type { Measure, Setting } from './setting.ts'
import { keystrokeBytes } from './storing.ts'
import { mainThread, paintLatency } from './streaming.ts'

const MEASURES: Readonly<Record<string, Measure>> = {
  compile: compileTime,
  first: firstContent,
  patch: patching,
  latency: paintLatency,
  thread: mainThread,
  chat: longChat,
  leaks,
  keystroke: keystrokeBytes,
  return: returning,
  scroll: passing,
  canvases: longList,
  query30: smallQueries,
  query300: largeQueries,
  size: clientSize,
}

const USAGE = `npm run bench -- [files or folders of cards] [--runs 3] [--only ${Object.keys(MEASURES).join(',')}]`

const say = (text: string): void => console.error(text)

async function bench(): Promise<number> {
  const options = { runs: { type: 'string', default: '3' }, only: { type: 'string' }, help: { type: 'boolean' } } as const
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  if (values.help) return (console.log(USAGE), 0)
  const names = values.only?.split(',') ?? Object.keys(MEASURES)
  const unknown = names.find(name => !Object.hasOwn(MEASURES, name))
  if (unknown !== undefined) throw new Error(`There is no measure "${unknown}".\n${USAGE}`)
  const runs = wholeNumber('runs', values.runs, 1, 100)

  const found = await findCards(positionals.length > 0 ? positionals : [join(PACKAGE_ROOT, 'examples')])
  const cards = found.cards.map(({ name, source }) => ({ name, text: source.files[source.entry]! }))
  const folder = mkdtempSync(join(tmpdir(), 'dsh-live-ui-bench-'))
  const browser = await launchChromium()
  let ready: ReturnType<Setting['installation']> | undefined
  const prepare: Setting['installation'] = async () => ({
    dsh: await installHost('current'),
    plugin: process.env.DSH_LIVE_UI_PACKED ?? (await packPlugin(folder)),
  })
  const setting: Setting = { browser, cards, runs, say, installation: () => (ready ??= prepare()) }

  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, Chromium ${browser.version()}, dsh ${HOSTS.current}, ${runs} runs\n\n${HEAD}`,
  )
  let failures = 0
  for (const name of names) {
    say(`Measuring: ${name}`)
    try {
      for await (const row of MEASURES[name]!(setting)) console.log(line(row))
    } catch (error) {
      failures++
      say(`Could not measure ${name}: ${String(error)}`)
    }
  }
  await browser.close()
  rmSync(folder, { recursive: true })
  return failures > 0 ? 2 : 0
}

process.exitCode = await bench().catch((error: Error) => (say(error.message), 2))
