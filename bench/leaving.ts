// What it costs to leave cards and come back, in the real host: by another tab, and by scrolling.
import type { Frame } from 'playwright-core'
import { sleep } from '../scripts/dsh/wait.ts'
import { counter } from './cards.ts'
import { type Chat, fenced, threadClock, withChat } from './chat.ts'
import { DISPLAY_FRAME_MS, figure, median, repeat } from './report.ts'
import type { Measure } from './setting.ts'

const RETURNS_A_RUN = 5
const CARDS = { replies: 10, each: 10 }
/** A flick of the wheel: 800 pixels each 40 ms. */
const PASS = { pixels: 800, everyMs: 40 }

declare const painted: Promise<number>

/** When the next display frame has been painted, on a clock that pages and their frames share. */
const NEXT_PAINT = `new Promise(done => requestAnimationFrame(() => scheduler.postTask(() => done(performance.timeOrigin + performance.now()))))`

/** From the click on the tab to the paint of the host's row, and to that of the card in it. */
async function comeBack({ ui: { page } }: Chat, card: Frame): Promise<{ row: number; card: number }> {
  await page.getByRole('tab', { name: 'Trajectory' }).click()
  await page.locator('.lui-parking iframe').waitFor({ state: 'attached' })
  await sleep(500)
  // A parked frame gets no animation frames, so its next is its first one back.
  await card.evaluate(`void (globalThis.painted = ${NEXT_PAINT})`)
  const [clicked, row] = await page.getByRole('tab', { name: 'Chat' }).evaluate(
    (tab: HTMLElement, nextPaint) =>
      new Promise<[number, number]>(resolve => {
        const start = performance.timeOrigin + performance.now()
        const rows = new MutationObserver(async () => {
          if (!document.querySelector('[data-chat-flow-kind=assistant-step]')) return
          rows.disconnect()
          // oxlint-disable-next-line no-eval
          resolve([start, await (0, eval)(nextPaint)])
        })
        rows.observe(document.body, { subtree: true, childList: true })
        tab.click()
      }),
    NEXT_PAINT,
  )
  const shown = await card.evaluate(() => painted)
  if (shown < clicked) throw new Error('The card was drawn while it was parked.')
  return { row: row - clicked, card: shown - clicked }
}

export const returning: Measure = async function* (setting) {
  const returns = await withChat(setting, true, async chat => {
    await chat.play('A card', `${fenced(counter('parked'))}That is all.`)
    const button = await chat.ui.findInAnyFrame('parked-0')
    const frame = (await (await button.elementHandle())!.ownerFrame())!
    await button.click()
    return repeat(setting.runs * RETURNS_A_RUN, () => comeBack(chat, frame))
  })
  const frames = median(returns.map(({ card, row }) => card - row)) / DISPLAY_FRAME_MS
  yield {
    measure: 'Back from another tab: click to painted card',
    unit: 'ms',
    ours: returns.map(({ card }) => card),
    baseline: { name: "the host's row", samples: returns.map(({ row }) => row) },
    result: `${figure(frames)} frames later`,
    target: 'at most 2',
    met: frames <= 2,
  }
}

/** Scrolls the chat to its top and back to its end. Runs in the page. */
async function twoPasses({ pixels, everyMs }: typeof PASS): Promise<void> {
  let scroller = document.querySelector('[data-chat-flow-key]')!
  while (!(scroller.scrollHeight > scroller.clientHeight && /auto|scroll/.test(getComputedStyle(scroller).overflowY)))
    scroller = scroller.parentElement!
  for (const by of [-pixels, pixels]) {
    for (let before = -1; scroller.scrollTop !== before;) {
      before = scroller.scrollTop
      scroller.scrollBy({ top: by, behavior: 'instant' })
      await new Promise(resolve => setTimeout(resolve, everyMs))
    }
  }
}

/** The time of the page's thread, up to a second after the passes, so that frames which open late count too. */
async function passingCost(chat: Chat, runs: number): Promise<number[]> {
  const { page } = chat.ui
  for (let reply = 0; reply < CARDS.replies; reply++) {
    const cards = Array.from({ length: CARDS.each }, (_, index) => fenced(counter(`card${reply}x${index}`)))
    await chat.play('Many cards', `${cards.join('')}End of ${reply}.`)
  }
  const clock = await threadClock(page)
  return repeat(runs, async () => {
    await chat.ui.reload()
    for (const reply of [0, CARDS.replies - 1]) await page.getByText(`End of ${reply}.`).waitFor()
    await sleep(3000)
    const before = await clock()
    await page.evaluate(twoPasses, PASS)
    await sleep(1000)
    return (await clock()) - before
  })
}

export const passing: Measure = async function* (setting) {
  const measure = (withPlugin: boolean): Promise<number[]> =>
    withChat(setting, withPlugin, chat => passingCost(chat, setting.runs))
  const [plain, ours] = [await measure(false), await measure(true)]
  const ratio = median(ours) / median(plain)
  yield {
    measure: `The page's thread for two fast passes over ${CARDS.replies * CARDS.each} cards`,
    unit: 'ms',
    ours,
    baseline: { name: 'no plugin', samples: plain },
    result: `${figure(ratio)} times`,
    target: 'at most 1.5',
    met: ratio <= 1.5,
  }
}
