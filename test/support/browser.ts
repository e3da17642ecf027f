// What a file in test/browser imports: `cards` is a fresh card page, and `openCards(options)` makes others.
import type { Browser } from 'playwright-core'
import { test as base } from 'vitest'
import { launchChromium } from '../../src/checker/browser/chromium.ts'
import { type CardPage, type CardPageOptions, openCardPage } from './cardPage.ts'

interface Fixtures {
  browser: Browser
  openCards: (options?: CardPageOptions) => Promise<CardPage>
  cards: CardPage
}

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 40_000 }

/* oxlint-disable no-empty-pattern, react/rules-of-hooks */
export const test = base.extend<Fixtures>({
  browser: [
    async ({}, use) => {
      const browser = await launchChromium()
      await use(browser)
      await browser.close()
    },
    { scope: 'file' },
  ],
  async openCards({ browser }, use) {
    const opened: CardPage[] = []
    await use(async options => opened[opened.push(await openCardPage(browser, options)) - 1]!)
    for (const cards of opened) await cards.close()
  },
  cards: async ({ openCards }, use) => use(await openCards()),
})
