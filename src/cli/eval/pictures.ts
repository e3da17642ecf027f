// Runs each of a run's cards on the production card page, and takes its picture.
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import type { Browser } from 'playwright-core'
import { launchChromium } from '../../checker/browser/chromium.ts'
import { startPreview } from '../preview/server.ts'
import { startProgress } from '../progress.ts'
import { type Run, saveOutcome, type ScoredCard, scoreOf } from './folder.ts'

const VIEWS = [
  { width: 720, colorScheme: 'light' },
  { width: 360, colorScheme: 'dark' },
] as const
const HEIGHT = 640
const WAIT_MS = 60_000
/** For entry animations, and for faults in effects and timers. */
const REST_MS = 700

async function photograph(
  browser: Browser,
  url: string,
  card: ScoredCard,
  folder: string,
  name: string,
): Promise<ScoredCard['shown']> {
  const page = await browser.newPage({ viewport: { width: VIEWS[0].width, height: HEIGHT }, reducedMotion: 'reduce' })
  page.setDefaultTimeout(WAIT_MS)
  try {
    await page.goto(url)
    await page.evaluate(({ kind, source }) => {
      if (kind === 'canvas') {
        document.querySelector('main')!.style.height = '100vh'
        liveUi.card().layout.set('fill')
      }
      liveUi.card().setSource(source)
    }, card)
    await page.waitForFunction(() => liveUi.card().view.get().settled || liveUi.card().view.get().unavailable, null, {
      polling: 50,
    })
    const pictures: string[] = []
    for (const { width, colorScheme } of VIEWS) {
      await page.setViewportSize({ width, height: HEIGHT })
      await page.emulateMedia({ colorScheme })
      await page.waitForTimeout(REST_MS)
      // A frame paints only what is in the viewport.
      const height = Math.max(22, await page.evaluate(() => document.querySelector('main')!.offsetHeight))
      await page.setViewportSize({ width, height: Math.min(height, 3 * HEIGHT) })
      const picture = `pictures/${name}.${colorScheme}.png`
      await page.screenshot({ path: join(folder, picture) })
      pictures.push(picture)
    }
    const { fault, unavailable } = await page.evaluate(() => liveUi.card().view.get())
    if (unavailable !== undefined) throw new Error(unavailable)
    // Nothing is fetched here, so a card that needs the CDN has not been shown to work or to fail.
    return fault?.kind === 'package' ? undefined : { pictures, fault: fault?.message }
  } finally {
    await page.close()
  }
}

/** Cards that already have their pictures are passed over. Rejects with `ChromiumMissing` if there is work and no browser. */
export async function takePictures(run: Run): Promise<void> {
  const pending = run.trials.filter(trial => scoreOf(trial)?.cards.some(card => !card.shown))
  if (pending.length === 0) return
  const browser = await launchChromium()
  const progress = startProgress('Taking pictures of', pending.length)

  // A server for each card, so that none sees what another stored.
  const show = (card: ScoredCard, name: string): Promise<ScoredCard['shown']> =>
    Effect.flatMap(startPreview(), ({ url }) => Effect.tryPromise(() => photograph(browser, url, card, run.folder, name))).pipe(
      Effect.catchAll(error => Effect.sync(() => void console.error(`No picture of ${name}: ${String(error.cause ?? error)}`))),
      Effect.scoped,
      Effect.runPromise,
    )

  try {
    for (const trial of pending) {
      progress.step(trial.name)
      const scored = scoreOf(trial)!
      const cards: ScoredCard[] = []
      for (const [index, card] of scored.cards.entries()) {
        cards.push({ ...card, shown: card.shown ?? (await show(card, `${trial.name}.${index + 1}`)) })
      }
      await saveOutcome(run, trial, { ...scored, cards })
    }
  } finally {
    progress.done()
    await browser.close()
  }
}
