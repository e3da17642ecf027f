// How long the list of canvases takes to open, in the real host: with 500 canvases, and with 50.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CANVAS_FOLDER, entryOf } from '../src/contract/canvas.ts'
import { counter } from './cards.ts'
import { type Chat, withChat } from './chat.ts'
import { figure, median, repeat } from './report.ts'
import type { Measure } from './setting.ts'

const OPENINGS_A_RUN = 5

/** From the click on Canvases to the paint of the first rows. Runs in the page. */
const timeOpening = (button: HTMLElement): Promise<number> =>
  new Promise(resolve => {
    const start = performance.now()
    const rows = new MutationObserver(() => {
      if (!document.querySelector('.lui-home-open')) return
      rows.disconnect()
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
    })
    rows.observe(document.body, { subtree: true, childList: true })
    button.click()
  })

/** Every file is written anew before each opening, so the host has no title at hand. */
async function open({ host, ui: { page } }: Chat, canvases: number): Promise<number> {
  const folder = join(host.workspace, CANVAS_FOLDER)
  mkdirSync(folder, { recursive: true })
  for (let index = 0; index < canvases; index++) writeFileSync(join(folder, entryOf(`tool-${index}`)), counter(`tool${index}`))
  const time = await page.getByRole('button', { name: 'Canvases', exact: true }).evaluate(timeOpening)
  await page.getByRole('button', { name: 'Close canvas' }).click()
  await page.locator('.lui-home').waitFor({ state: 'detached' })
  return time
}

export const longList: Measure = async function* (setting) {
  const [few, many] = await withChat(setting, true, async chat => {
    await chat.play('A list', 'Noted.')
    // The first opening also loads the panel's code, which would hide the difference.
    await open(chat, 50)
    const measure = (canvases: number): Promise<number[]> => repeat(setting.runs * OPENINGS_A_RUN, () => open(chat, canvases))
    return [await measure(50), await measure(500)] as const
  })
  const ratio = median(many) / median(few)
  yield {
    measure: 'A list of 500 canvases: click to painted rows',
    unit: 'ms',
    ours: many,
    baseline: { name: '50 canvases', samples: few },
    result: `${figure(ratio)}×`,
    target: 'at most 3×',
    met: ratio <= 3,
  }
}
