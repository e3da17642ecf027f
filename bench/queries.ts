// A grouping of a large CSV in the real host: $dsh/data, beside papaparse with a plain reduce. Both fetch the file from the host.
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser } from 'playwright-core'
import { type Chat, fenced, withChat } from './chat.ts'
import { figure, median, repeat, type Row } from './report.ts'
import type { Measure, Setting } from './setting.ts'

const MB = 1024 * 1024
const HEADER = 'order_id,date,region,product,customer,quantity,price,note\n'
const REGIONS = ['North', 'South', 'East', 'West', 'Central']
/** readFile takes at most 8 MB, so the baseline reads the same rows from files of this size. */
const PART_MB = 3
const FILTERS = [5, 10, 15]

/** Writes sales.csv, and the same rows in parts. */
function writeSales(workspace: string, megabytes: number): void {
  let [seed, id] = [1, 0]
  const below = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit
  const two = (limit: number): string => String(1 + below(limit)).padStart(2, '0')
  rmSync(join(workspace, 'parts'), { recursive: true, force: true })
  mkdirSync(join(workspace, 'parts'))
  writeFileSync(join(workspace, 'sales.csv'), HEADER)
  for (let part = 0; part < megabytes / PART_MB; part++) {
    let text = ''
    while (text.length < PART_MB * MB)
      text += `${++id},2024-${two(12)}-${two(28)},${REGIONS[below(5)]},Product ${below(200)},customer-${below(50_000)}@example.com,${1 + below(20)},${below(500)}.${two(99)},"Delivered, signed for at desk ${below(99)}"\n`
    appendFileSync(join(workspace, 'sales.csv'), text)
    writeFileSync(join(workspace, `parts/${part}.csv`), HEADER + text)
  }
}

const card = (name: string, parts: number): string => `import Papa from "papaparse"
import { query } from "$dsh/data"
import { readFile } from "$dsh/fs"

window.ours = async least => {
  const sql = "SELECT region, sum(quantity * price) AS total FROM 'sales.csv' WHERE quantity >= ? GROUP BY region"
  return Object.fromEntries((await query(sql, { params: [least] })).map(row => [row.region, row.total]))
}
window.baseline = async least => {
  if (!window.parsed) {
    window.parsed = []
    let next = readFile("parts/0.csv")
    for (let part = 1; part <= ${parts}; part++) {
      const text = await next
      if (part < ${parts}) next = readFile("parts/" + part + ".csv")
      window.parsed.push(Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data)
    }
  }
  const add = (totals, row) => {
    if (row.quantity >= least) totals[row.region] = (totals[row.region] ?? 0) + row.quantity * row.price
    return totals
  }
  return window.parsed.reduce((totals, rows) => rows.reduce(add, totals), {})
}
export default () => <p>{"ready-" + "${name}"}</p>`

/** Of all the browser's pages and frames, in MB. A worker's WebAssembly memory is in no JavaScript heap. */
async function residentMemory(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession()
  const { processInfo } = await session.send('SystemInfo.getProcessInfo')
  await session.detach()
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id)
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join(',')], { encoding: 'utf8' })
  return sizes.split('\n').reduce((sum, size) => sum + Number(size) / 1024, 0)
}

type Side = 'ours' | 'baseline'
type Timing = { readonly first: number; readonly filter: number; readonly memory: number }

async function timeBoth(chat: Chat, browser: Browser, name: string, megabytes: number): Promise<Record<Side, Timing>> {
  await chat.ui.newChat()
  await chat.ui.reload()
  await chat.play(`Query ${name}`, fenced(card(name, megabytes / PART_MB)))
  const inside = await chat.ui.findInAnyFrame(`ready-${name}`)
  const timed = (side: Side, least: number): Promise<{ ms: number; north: number }> =>
    inside.evaluate(
      async (_, [key, value]) => {
        const start = performance.now()
        const totals = await Reflect.get(window, key)(value)
        return { ms: performance.now() - start, north: Math.round(totals.North) }
      },
      [side, least] as const,
      { timeout: 600_000 },
    )
  const answers = new Set<string>()
  async function time(side: Side): Promise<Timing> {
    const before = await residentMemory(browser)
    const [first, ...filters] = await repeat(FILTERS.length + 1, run => timed(side, FILTERS[run - 1] ?? 0))
    answers.add([first!, ...filters].map(({ north }) => north).join())
    return {
      first: first!.ms / 1000,
      filter: median(filters.map(({ ms }) => ms)),
      memory: (await residentMemory(browser)) - before,
    }
  }
  // The baseline goes first, because the engine goes on loading columns after its answer.
  const timings = { baseline: await time('baseline'), ours: await time('ours') }
  if (answers.size > 1) throw new Error(`The two answers differ: ${[...answers].join(' and ')}`)
  return timings
}

async function measureAt(setting: Setting, chat: Chat, megabytes: number): Promise<(side: Side, of: keyof Timing) => number[]> {
  writeSales(chat.host.workspace, megabytes)
  const runs = await repeat(setting.runs, run => timeBoth(chat, setting.browser, `${megabytes}-${run}`, megabytes))
  return (side, of) => runs.map(run => run[side][of])
}

type Samples = Awaited<ReturnType<typeof measureAt>>

function rowsAt(megabytes: number, samples: Samples, speedUp: number): Row[] {
  const name = 'papaparse'
  const ratio = median(samples('baseline', 'first')) / median(samples('ours', 'first'))
  const filter = median(samples('ours', 'filter'))
  return [
    {
      measure: `First result from a ${megabytes} MB CSV`,
      unit: 's',
      ours: samples('ours', 'first'),
      baseline: { name, samples: samples('baseline', 'first') },
      result: `${figure(ratio)} times as fast`,
      target: speedUp > 1 ? `${speedUp} times` : 'no slower',
      met: ratio >= speedUp,
    },
    {
      measure: `A changed filter, ${megabytes} MB`,
      unit: 'ms',
      ours: samples('ours', 'filter'),
      baseline: { name, samples: samples('baseline', 'filter') },
      result: '',
      target: 'within 200 ms',
      met: filter <= 200,
    },
  ]
}

function growth(of: 'first' | 'memory', small: Samples, large: Samples): Row {
  const ratio = median(large('ours', of)) / median(small('ours', of))
  return {
    measure: of === 'first' ? 'First result, 300 MB' : 'Memory after the queries, 300 MB',
    unit: of === 'first' ? 's' : 'MB',
    ours: large('ours', of),
    baseline: { name: '30 MB', samples: small('ours', of) },
    result: `${figure(ratio)} times`,
    target: 'at most 10',
    met: ratio <= 10,
  }
}

export const smallQueries: Measure = async function* (setting) {
  yield* rowsAt(30, await withChat(setting, true, chat => measureAt(setting, chat, 30)), 1)
}

/** Growth needs both sizes from one run. */
export const largeQueries: Measure = async function* (setting) {
  const [small, large] = await withChat(setting, true, async chat => [
    await measureAt(setting, chat, 30),
    await measureAt(setting, chat, 300),
  ])
  yield* [...rowsAt(300, large!, 3), growth('first', small!, large!), growth('memory', small!, large!)]
}
