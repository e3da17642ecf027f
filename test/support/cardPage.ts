// Cards in Chromium with no dsh: the production card host, compiler and frame, on a fake host. Needs `npm run build`.
//
//   import { test } from '../support/browser.ts'
//   test('…', async ({ cards }) => {
//     const frame = await cards.show(source)     // complete; or show(prefix, 'streaming'), or stream(source)
//     await frame.getByText('42').click()
//     expect((await cards.view()).fault).toBeUndefined()
//   })
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Scope from 'effect/Scope'
import type { Browser, BrowserContextOptions } from 'playwright-core'
import { type PreviewOptions, startPreview } from '../../src/cli/preview/server.ts'
import { type CardSource, inlineSource, type Phase } from '../../src/contract/source.ts'
import { headless } from '../../src/layers/fake/profiles.ts'

export type CardPage = Awaited<ReturnType<typeof openCardPage>>

export interface CardPageOptions extends PreviewOptions {
  readonly context?: BrowserContextOptions
}

export async function openCardPage(browser: Browser, options: CardPageOptions = {}) {
  const scope = Effect.runSync(Scope.make())
  const { url, host } = await Effect.runPromise(Scope.extend(startPreview({ profile: headless, ...options }), scope))
  const context = await browser.newContext({ viewport: { width: 720, height: 900 }, colorScheme: 'light', ...options.context })
  context.setDefaultTimeout(40_000)
  const page = await context.newPage()
  const errors: string[] = []
  page.on('pageerror', error => errors.push(String(error)))
  await page.goto(url)
  const ids: string[] = []

  const cards = {
    page,
    url,
    /** The fake host: its workspace, settings, shell, model and search. */
    host,
    /** Uncaught errors of the page and its frames. */
    errors,

    /** The inside of a card, whichever frame it has now. */
    frame: (id = 'card') =>
      page.locator('main > div:not([role])').nth(ids.indexOf(id)).frameLocator('iframe').frameLocator('iframe'),
    view: (id = 'card') => page.evaluate(name => liveUi.card(name).view.get(), id),
    activity: (id = 'card') => page.evaluate(name => liveUi.card(name).activity.get(), id),

    /** Gives a card its source, and does not wait. */
    async set(source: string | CardSource, phase: Phase = 'complete', id = 'card') {
      if (!ids.includes(id)) ids.push(id)
      const whole = typeof source === 'string' ? inlineSource(source, phase) : source
      await page.evaluate(([name, next]) => liveUi.card(name).setSource(next), [id, whole] as const)
    },
    settled: (id = 'card') =>
      page.waitForFunction(name => liveUi.card(name).view.get().settled || liveUi.card(name).view.get().unavailable, id, {
        polling: 20,
      }),

    /** Gives a card its source. Unless that is still streaming, waits until it has run or failed. */
    async show(source: string | CardSource, phase: Phase = 'complete', id = 'card') {
      await cards.set(source, phase, id)
      if ((typeof source === 'string' ? phase : source.phase) !== 'streaming') await cards.settled(id)
      return cards.frame(id)
    },

    /** Streams the text from offset `from` on, and completes it. */
    async stream(text: string, { from = 0, chunk = 32, every = 4, id = 'card' } = {}) {
      await cards.set(text.slice(0, from), 'streaming', id)
      await page.evaluate(
        async plan => {
          const card = liveUi.card(plan.id)
          const { entry } = card.source.get()!
          for (let at = plan.from; at < plan.text.length; at += plan.chunk) {
            card.setSource({ entry, files: { [entry]: plan.text.slice(0, at) }, phase: 'streaming' })
            await new Promise(resolve => setTimeout(resolve, plan.every))
          }
        },
        { text, from, chunk, every, id },
      )
      return cards.show(text, 'complete', id)
    },

    /** Takes a card out of the page. `leave` parks its frame, and `remove` ends it. */
    async leave(id = 'card') {
      ids.splice(ids.indexOf(id), 1)
      await page.evaluate(name => liveUi.leave(name), id)
    },
    async remove(id = 'card') {
      ids.splice(ids.indexOf(id), 1)
      await page.evaluate(name => liveUi.remove(name), id)
    },
    /** The page is empty afterwards; the host's stores stay. */
    async reload() {
      ids.length = 0
      await page.reload()
    },
    setTheme: (colorScheme: 'light' | 'dark') => page.emulateMedia({ colorScheme }),

    async close() {
      await context.close()
      await Effect.runPromise(Scope.close(scope, Exit.void))
    },
  }
  return cards
}
