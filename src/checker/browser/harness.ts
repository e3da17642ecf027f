// A Chromium page in which cards are run, one at a time. A card that hangs or crashes it costs only that card.
import * as Effect from 'effect/Effect'
import type { Browser, Frame, Page } from 'playwright-core'
import type { CardStatus, InspectPage } from '../../contract/inspect.ts'
import type { Probes } from '../../contract/probes.ts'
import { readAsset } from '../../assets/dist.ts'
import { ChromiumMissing, launchChromium } from './chromium.ts'
import { CannotRun } from '../../utils/CannotRun.ts'

declare global {
  var liveUiInspect: InspectPage
  var liveUiProbes: Probes
}

/** Device pixels to a CSS pixel, in every capture. */
export const SCALE = 1
/** Tall, so that all of a card counts as in view. */
export const VIEWPORT = { width: 720, height: 4000 }
/** The page's own watchdog ends a hang long before this. This is for when the page itself stops answering. */
const TIMEOUT_MS = 60_000

/** The card's frame is gone, or nothing answers. */
export class FrameLost extends Error {}

/** Where a finding was measured. Fonts, and so offsets, differ between these. */
export interface Environment {
  readonly platform: string
  readonly browser: string
}

/** A card's frame, with the probes in it and no source yet. */
export interface Mount {
  readonly page: Page
  readonly frame: Frame
  /** Rejects with `FrameLost` if the work fails or takes too long. */
  readonly withTimeout: <A>(work: Promise<A>, timeoutMs?: number) => Promise<A>
  readonly status: () => Promise<CardStatus>
}

export interface Served {
  readonly url: string
  readonly close: () => Promise<void>
}

export interface Harness {
  readonly environment: Environment
  readonly mount: (size: Parameters<InspectPage['open']>[0]) => Promise<Mount>
}

function withTimeout<A>(work: Promise<A>, timeoutMs = TIMEOUT_MS): Promise<A> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new FrameLost(`nothing answered for ${timeoutMs / 1000} s`)), timeoutMs)
    work.then(resolve, (error: Error) => reject(new FrameLost(error.message.split('\n')[0]))).finally(() => clearTimeout(timer))
  })
}

async function launch(): Promise<Browser> {
  try {
    return await launchChromium()
  } catch (error) {
    const { message } = error as Error
    throw new CannotRun(error instanceof ChromiumMissing ? message : `Chromium did not start: ${message.split('\n')[0]}`)
  }
}

async function openPage(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({
    viewport: VIEWPORT,
    deviceScaleFactor: SCALE,
    locale: 'en-US',
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    acceptDownloads: false,
  })
  page.setDefaultTimeout(TIMEOUT_MS)
  await page.goto(url)
  return page
}

async function mountIn(page: Page, size: Parameters<InspectPage['open']>[0], probes: string): Promise<Mount> {
  async function status(): Promise<CardStatus> {
    const now = await withTimeout(page.evaluate(() => liveUiInspect.status()))
    if (now.unavailable) throw new CannotRun(`Cards cannot be run: ${now.unavailable}`)
    return now
  }
  await page.emulateMedia({ colorScheme: 'light' })
  await page.evaluate(wanted => liveUiInspect.open(wanted), size)
  const root = await page.frameLocator('iframe').frameLocator('iframe').locator('[data-live-root]').elementHandle()
  const frame = (await root!.ownerFrame())!
  await frame.evaluate(probes)
  return { page, frame, withTimeout, status }
}

/** `serve` starts the server of the page that runs the cards. It and the browser end with `work`. */
export async function withHarness<A>(serve: () => Promise<Served>, work: (harness: Harness) => Promise<A>): Promise<A> {
  const probes = await Effect.runPromise(readAsset('probes'))
  const served = await serve()
  let browser: Browser | undefined
  let page: Page | undefined

  async function restart(): Promise<Page> {
    await browser?.close()
    browser = await launch()
    return (page = await openPage(browser, served.url))
  }

  // The last card may have hung the process that all frames share. Then the browser is started again.
  const mount: Harness['mount'] = size =>
    withTimeout(mountIn(page!, size, probes), TIMEOUT_MS / 4).catch(async () =>
      mountIn(await restart(), size, probes).catch((error: Error) => {
        throw new CannotRun(`A card's frame does not start in Chromium: ${error.message.split('\n')[0]}`)
      }),
    )

  try {
    await restart()
    const environment = {
      platform: `${process.platform}-${process.arch}`,
      browser: `Chromium ${browser!.version().split('.')[0]}`,
    }
    return await work({ environment, mount })
  } finally {
    await browser?.close()
    await served.close()
  }
}
