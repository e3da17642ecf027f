// Runs each of a run's cards on the production card page, and takes its pictures.
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import type { Browser } from 'playwright-core'
import { launchChromium } from '../../checker/browser/chromium.ts'
import { startPreview } from '../preview/server.ts'
import { startProgress } from '../progress.ts'
import { cardsOf, missingPictures, type NamedCard, picturePath, TALLEST_PICTURE, updateCards, VIEWS } from './cards.ts'
import type { Run, ScoredCard } from './folder.ts'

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
  const page = await browser.newPage({ viewport: { width: VIEWS[0]!.width, height: HEIGHT }, reducedMotion: 'reduce' })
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
    for (const view of VIEWS) {
      const { width, theme } = view
      await page.setViewportSize({ width, height: HEIGHT })
      await page.emulateMedia({ colorScheme: theme })
      await page.waitForTimeout(REST_MS)
      // A frame paints only what is in the viewport.
      const height = Math.max(22, await page.evaluate(() => document.querySelector('main')!.offsetHeight))
      await page.setViewportSize({ width, height: Math.min(height, TALLEST_PICTURE) })
      const picture = picturePath(name, view)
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
  const lacksPictures = (named: NamedCard): boolean => missingPictures(run, named).length > 0
  const pending = run.trials.filter(trial => cardsOf(trial).some(lacksPictures))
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
      await updateCards(run, trial, async named => {
        const { card, name } = named
        const shown = lacksPictures(named) && (await show(card, name))
        if (!shown) return card
        // What an earlier look found stays, so that the run's figures do. The scores were for other pictures, and go.
        const older = card.shown?.pictures.filter(path => !shown.pictures.includes(path)) ?? []
        return { ...card, shown: { ...(card.shown ?? shown), pictures: [...shown.pictures, ...older] }, verdicts: undefined }
      })
    }
  } finally {
    progress.done()
    await browser.close()
  }
}
