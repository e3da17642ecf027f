// Lays the card page out as dsh lays out a chat: a box that scrolls under a header, with a composer that floats over its foot.
import type { Locator, Page } from 'playwright-core'
import { expect } from 'vitest'
import { PATIENTLY } from './browser.ts'

const STYLES = `
main { position: fixed; inset: 60px 0 0; display: flex !important; flex-direction: column; gap: 0 !important; max-width: none !important; margin: 0 !important; padding: 0 16px !important; overflow: auto }
main > *, main::before, main::after { flex: none }
main::before, main::after { content: ''; height: 1000px }
footer { order: 1; position: sticky; bottom: 0; height: 200px; background: #ccc }`

export async function layOutAsChat(page: Page) {
  await page.addStyleTag({ content: STYLES })
  await page.locator('main').evaluate(main => (main.appendChild(document.createElement('footer')).dataset.composerSeat = ''))
}

const edges = (page: Page) =>
  page.locator('[data-composer-seat]').evaluate(composer => ({
    top: composer.parentElement!.closest('main, [data-conversation-scroll]')!.getBoundingClientRect().top,
    bottom: composer.getBoundingClientRect().top,
  }))

/** How many pixels of an element are under the header or the composer. It works in dsh's own page too. */
export async function covered(element: Locator) {
  const [{ top, bottom }, box] = await Promise.all([edges(element.page()), element.boundingBox()])
  return box ? Math.floor(Math.max(0, top - box.y, box.y + box.height - bottom)) : Infinity
}

export const chatPosition = (page: Page) =>
  page
    .locator('main, [data-conversation-scroll]')
    .last()
    .evaluate(chat => chat.scrollTop)

/** Scrolls the chat until an element is just under the header, or just over the composer. */
export async function scrollToEdge(element: Locator, edge: 'top' | 'bottom') {
  const page = element.page()
  async function distance() {
    const [clear, box] = await Promise.all([edges(page), element.boundingBox()])
    const by = Math.round(edge === 'top' ? box!.y - clear.top - 10 : box!.y + box!.height - clear.bottom + 10)
    await page
      .locator('main, [data-conversation-scroll]')
      .last()
      .evaluate((chat, top) => chat.scrollBy({ top }), by)
    return Math.abs(by)
  }
  await expect.poll(distance, PATIENTLY).toBeLessThanOrEqual(1)
}

/** Lets the frame and the page draw a few times, so that any scrolling that was going to happen has begun. */
export async function drawn(inFrame: Locator) {
  const frames = async () => {
    for (let count = 0; count < 6; count++) await new Promise(resolve => requestAnimationFrame(resolve))
  }
  await inFrame.evaluate(frames)
  await inFrame.page().evaluate(frames)
}

/** A click where the element is. Playwright's own would scroll to it first. */
export async function tap(element: Locator, options?: { delay?: number }) {
  await drawn(element)
  const { x, y, width, height } = (await element.boundingBox())!
  await element.page().mouse.click(x + width / 2, y + height / 2, options)
}
