// On a busy machine, axe or the first render of a large card can hold a frame for so long that the page takes it for a hang.
import type { Page } from 'playwright-core'

/** Does `work` while the page's watchdog does not count, as it does not in a hidden tab. */
export async function withoutWatchdog<A>(page: Page, work: () => Promise<A>): Promise<A> {
  await page.evaluate(() => void Object.defineProperty(document, 'hidden', { value: true, configurable: true }))
  try {
    return await work()
  } finally {
    await page.evaluate(() => Reflect.deleteProperty(document, 'hidden'))
  }
}
