// The measures that need no host: compile time, the wait for first content, and the size of client.js.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as Effect from 'effect/Effect'
import { build } from 'esbuild'
import type { Page } from 'playwright-core'
import { BROWSER } from '../scripts/build/targets.ts'
import { startPreview } from '../src/cli/preview/server.ts'
import { INLINE_ENTRY } from '../src/contract/source.ts'
import { PACKAGE_ROOT } from '../src/assets/packageRoot.ts'
import { SHAPES } from './cards.ts'
import { CHUNK, type Comparison } from './compile.ts'
import type { InPage } from './inPage.ts'
import { figure, median, repeat, type Row, spread } from './report.ts'
import type { Measure, Setting } from './setting.ts'

declare const bench: InPage

const LARGE = 20_000
/** Characters after the root's first tag within which a card should show. */
const SOON = 200
/** Prefixes from which sucrase's time for a whole stream is estimated. */
const SUCRASE_SAMPLE = 40

async function openBenchPage({ browser }: Setting): Promise<Page> {
  const { outputFiles } = await build({
    ...BROWSER,
    entryPoints: [join(PACKAGE_ROOT, 'bench/inPage.ts')],
    write: false,
    logLevel: 'error',
  })
  const page = await browser.newPage()
  await page.addScriptTag({ content: outputFiles[0]!.text })
  return page
}

function timesLess(measure: string, name: string, byCard: readonly Comparison[][], aim: number): Row {
  const ours = byCard.map(runs => median(runs.map(run => run.oursMs)))
  const samples = byCard.map(runs => median(runs.map(run => run.baselineMs)))
  const ratios = ours.map((time, card) => samples[card]! / time)
  const result = `${spread(ratios)} times less`
  return {
    measure,
    unit: 'ms',
    ours,
    baseline: { name, samples },
    result,
    target: `${aim} times less`,
    met: median(ratios) >= aim,
  }
}

export const compileTime: Measure = async function* (setting) {
  const { cards, runs, say } = setting
  const page = await openBenchPage(setting)
  let large = cards.filter(card => card.text.length >= LARGE)
  if (large.length === 0) {
    say('No card here has 20 KB, so compile time is measured on generated cards of 20 and 60 KB.')
    large = Object.entries(SHAPES).flatMap(([name, make]) => [LARGE, 3 * LARGE].map(size => ({ name, text: make(size) })))
  }
  const sucrase: Comparison[][] = []
  const babel: Comparison[][] = []
  for (const [index, { name, text }] of large.entries()) {
    say(`compile ${index + 1}/${large.length} ${name}`)
    const bySucrase = (): Promise<Comparison> =>
      page.evaluate(([card, sample]) => bench.againstSucrase(card, sample), [text, SUCRASE_SAMPLE] as const)
    const byBabel = (): Promise<Comparison> => page.evaluate(card => bench.againstBabel(card), text)
    try {
      if (index === 0) for (const warmUp of [bySucrase, byBabel]) await warmUp()
      const both = [await repeat(runs, bySucrase), await repeat(1, byBabel)] as const
      sucrase.push(both[0])
      babel.push(both[1])
    } catch (error) {
      say(`Skipped ${name}, which a baseline cannot compile: ${String(error).split('\n')[0]}`)
    }
  }
  yield timesLess(`Compile a whole stream, ${sucrase.length} cards`, 'sucrase', sucrase, 5)
  yield timesLess('The same', 'Babel', babel, 30)

  for (const [shape, make] of Object.entries(SHAPES)) {
    const lastChunk = (size: number): Promise<ReturnType<InPage['lastChunkMs']>[]> =>
      repeat(runs, () => page.evaluate(card => bench.lastChunkMs(card), make(size)))
    const [small, big] = [await lastChunk(LARGE), await lastChunk(10 * LARGE)]
    const [samples, ours] = [small.map(run => run.mean), big.map(run => run.mean)]
    const ratio = median(ours) / median(samples)
    const baseline = { name: 'at 20 KB', samples }
    yield {
      measure: `One chunk at 200 KB, ${shape}`,
      unit: 'ms',
      ours,
      baseline,
      result: `${figure(ratio)} times; the slowest chunk ${figure(median(big.map(run => run.slowest)))} ms`,
      target: 'at most 3',
      met: ratio <= 3,
    }
  }
  await page.close()
}

/** Streams the card through the production frame, a chunk at a time, until it shows something. Runs in the preview page. */
async function paintedAt([text, entry, chunk]: readonly [string, string, number]): Promise<number | undefined> {
  const id = crypto.randomUUID()
  const card = liveUi.card(id)
  let end = 0
  while (end < text.length && !card.view.get().painted) {
    end += chunk
    await new Promise<void>(resolve => {
      const stop = card.events.subscribe(() => {
        if (!['done', 'lost', 'broken'].includes(card.events.get()!.type)) return
        stop()
        resolve()
      })
      card.setSource({ entry, files: { [entry]: text.slice(0, end) }, phase: end < text.length ? 'streaming' : 'complete' })
    })
  }
  const { painted } = card.view.get()
  liveUi.remove(id)
  return painted ? Math.min(end, text.length) : undefined
}

export const firstContent: Measure = async function* (setting) {
  const { browser, cards, say } = setting
  const page = await openBenchPage(setting)
  const found: { length: number; jsx: number; ours: number; theirs: number }[] = []

  async function measureAll(url: string): Promise<void> {
    const preview = await browser.newPage()
    await preview.goto(url)
    for (const [index, { name, text }] of cards.entries()) {
      say(`first content ${index + 1}/${cards.length} ${name}`)
      const jsx = await page.evaluate(card => bench.firstContent(card)?.firstJsx, text).catch(() => undefined)
      const ours = jsx && (await preview.evaluate(paintedAt, [text, INLINE_ENTRY, CHUNK] as const))
      if (!jsx || !ours) {
        say(`Skipped ${name}, which shows nothing on its own.`)
        continue
      }
      if (ours - jsx > SOON) say(`Its first tag ends at ${jsx}, and it first showed at ${ours}.`)
      found.push({ length: text.length, jsx, ours, theirs: await page.evaluate(card => bench.runnerFirstContent(card), text) })
    }
    await preview.close()
  }
  await Effect.runPromise(Effect.scoped(Effect.flatMap(startPreview(), ({ url }) => Effect.promise(() => measureAll(url)))))
  await page.close()

  const late = found.map(({ ours, jsx }) => ours - jsx)
  yield {
    measure: `Stream gone before first content, ${found.length} cards`,
    unit: '%',
    ours: found.map(({ ours, length }) => (100 * ours) / length),
    baseline: { name: 'react-runner', samples: found.map(({ theirs, length }) => (100 * theirs) / length) },
    result: `${spread(late)} characters after the root's first tag; ${late.filter(gap => gap <= SOON).length} cards within ${SOON}`,
    target: `within ${SOON}`,
    met: median(late) <= SOON,
  }
}

export const clientSize: Measure = async function* () {
  const size = gzipSync(readFileSync(join(PACKAGE_ROOT, 'dist/client.js'))).length / 1000
  yield { measure: '`client.js`, gzip', unit: 'KB', ours: [size], result: '', target: 'at most 100', met: size <= 100 }
}
