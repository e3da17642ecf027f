// What a streaming card costs in the real host: the delay before a chunk is painted, and the page's own thread.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Frame } from 'playwright-core'
import { pause } from '../scripts/dsh/model.ts'
import { sleep } from '../scripts/dsh/wait.ts'
import { PACKAGE_ROOT } from '../src/assets/packageRoot.ts'
import { SHAPES } from './cards.ts'
import { type Chat, fenced, threadClock, withChat } from './chat.ts'
import { CHUNK } from './compile.ts'
import { DISPLAY_FRAME_MS, figure, median, quantile, repeat, spread } from './report.ts'
import type { Measure } from './setting.ts'

const MARKS = 100
/** 400 characters a second. */
const MARK_EVERY_MS = (1000 * CHUNK) / 400
const LONG_TASK_MS = 50

declare const paintedAt: number[]
declare const slowScripts: { duration: number; sourceURL: string; sourceCharPosition: number }[]

/** Notes when each `mark<n>` has been painted: in a task queued from the animation frame that follows its arrival. */
const WATCH_MARKS = `{
  const painted = globalThis.paintedAt = []
  let seen = -1
  globalThis.marks?.disconnect()
  globalThis.marks = new MutationObserver(records => {
    const numbers = records.flatMap(({ target }) => Array.from(target.textContent.slice(-400).matchAll(/mark(\\d+)x/g), found => Number(found[1])))
    const [from, to] = [seen + 1, seen = Math.max(seen, ...numbers)]
    if (to >= from) requestAnimationFrame(() => scheduler.postTask(() => { for (let n = from; n <= to; n++) painted[n] = Date.now() }))
  })
  marks.observe(document.body, { subtree: true, childList: true, characterData: true })
}`

/** The 95th percentile of the time from the model sending a chunk to its text being painted. */
async function paintDelay(chat: Chat, head: string, wrap: (mark: string) => string, tail: string): Promise<number> {
  const sent: number[] = []
  let frame: Frame | undefined
  chat.hold = async name => {
    if (name === '0') {
      frame = (await (await (await chat.ui.findInAnyFrame('ready-42')).elementHandle())!.ownerFrame())!
      await frame.evaluate(WATCH_MARKS)
      await sleep(1000)
    }
    await sleep(Math.max(0, (sent.at(-1) ?? 0) + MARK_EVERY_MS - Date.now()))
    sent.push(Date.now())
  }
  const marks = Array.from({ length: MARKS }, (_, n) => pause(String(n)) + wrap(`mark${n}x`).padEnd(CHUNK))
  await chat.play('Stream it', head + marks.join('') + pause('end') + tail)
  const painted = await frame!.evaluate(() => paintedAt)
  if (painted.length !== MARKS) throw new Error(`Only ${painted.length} of ${MARKS} chunks were painted.`)
  await chat.ui.newChat()
  return quantile(
    painted.map((at, n) => at - sent[n]!),
    0.95,
  )
}

export const paintLatency: Measure = async function* (setting) {
  const parts = SHAPES['many components']!(20_000).replace('export default Part0\n', '')
  const head = `\`\`\`\`ui4a/tsx\n${parts}export default function App() {\n  return <div><Part0 /><p>{"ready-" + 6 * 7}</p>`
  const pairs = await withChat(setting, true, chat =>
    repeat(setting.runs, async () => ({
      prose: await paintDelay(chat, 'ready-42 ', mark => mark, '.'),
      card: await paintDelay(chat, head, mark => `<b> ${mark}</b>`, '</div>\n}\n````\n'),
    })),
  )
  const frames = median(pairs.map(({ card, prose }) => card - prose)) / DISPLAY_FRAME_MS
  yield {
    measure: 'Chunk sent to painted, p95, at the end of a 20 KB card',
    unit: 'ms',
    ours: pairs.map(pair => pair.card),
    baseline: { name: 'prose', samples: pairs.map(pair => pair.prose) },
    result: `${figure(frames)} frames later`,
    target: 'at most 2',
    met: frames <= 2,
  }
}

interface Longest {
  readonly longest: number
  readonly longestOfOurs: number
}

/** The browser names the scripts of every frame that takes over 50 ms. */
const WATCH_SCRIPTS = `{
  const from = performance.now(), found = globalThis.slowScripts = []
  new PerformanceObserver(list => found.push(...list.getEntries().flatMap(entry => entry.scripts).filter(script => script.startTime > from)))
    .observe({ type: 'long-animation-frame' })
}`

/** The host joins several plugins into one script, so ours are told by their place in it. Runs in the page. */
async function longestScripts(client: string): Promise<Longest> {
  let [longest, longestOfOurs] = [0, 0]
  for (const { duration, sourceURL, sourceCharPosition } of slowScripts) {
    longest = Math.max(longest, duration)
    if (!sourceURL.includes('dsh-live-ui')) continue
    const start = (await (await fetch(sourceURL)).text()).indexOf(client)
    if (start < 0) throw new Error(`client.js is not in ${sourceURL}.`)
    if (sourceCharPosition >= start && sourceCharPosition < start + client.length)
      longestOfOurs = Math.max(longestOfOurs, duration)
  }
  return { longest, longestOfOurs }
}

async function threadTime({ ui, play }: Chat, text: string): Promise<Longest & { readonly ms: number }> {
  const busy = await threadClock(ui.page)
  await ui.page.evaluate(WATCH_SCRIPTS)
  const before = await busy()
  await play('Stream it', { text, chunk: CHUNK, every: 8 })
  const ms = (await busy()) - before
  const client = readFileSync(join(PACKAGE_ROOT, 'dist/client.js'), 'utf8').trim()
  const result = { ms, ...(await ui.page.evaluate(longestScripts, client)) }
  await ui.newChat()
  return result
}

export const mainThread: Measure = async function* (setting) {
  const text = fenced(SHAPES['one component']!(60_000))
  const measure = (withPlugin: boolean): Promise<Awaited<ReturnType<typeof threadTime>>[]> =>
    withChat(setting, withPlugin, chat => repeat(setting.runs, () => threadTime(chat, text)))
  const [plain, ours] = [await measure(false), await measure(true)]
  const ratio = median(ours.map(run => run.ms)) / median(plain.map(run => run.ms))
  yield {
    measure: "The page's thread while a 60 KB card streams",
    unit: 'ms',
    ours: ours.map(run => run.ms),
    baseline: { name: 'no plugin', samples: plain.map(run => run.ms) },
    result: `${figure(ratio)} times`,
    target: 'no more',
    met: ratio <= 1,
  }
  const longest = ours.map(run => run.longestOfOurs)
  yield {
    measure: 'Our longest script in a slow frame meanwhile (0: none)',
    unit: 'ms',
    ours: longest,
    baseline: { name: "the host's, no plugin", samples: plain.map(run => run.longest) },
    result: `the longest of anyone's, with the plugin: ${spread(ours.map(run => run.longest))} ms`,
    target: `at most ${LONG_TASK_MS}`,
    met: Math.max(...longest) <= LONG_TASK_MS,
  }
}
