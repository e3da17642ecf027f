// Small ways to show a card and read how it looks.
import { readFileSync } from 'node:fs'
import type { FrameLocator, Locator } from 'playwright-core'
import { expect } from 'vitest'
import type { CardPage } from './cardPage.ts'
import { withoutWatchdog } from './watchdog.ts'

export const card = (jsx: string, above = '') => `${above}\nexport default function Card() { return <>${jsx}</> }`

/** Shows the card that has every component of the kit, and waits for its chart, which is drawn last. */
export const showGallery = (cards: CardPage) =>
  withoutWatchdog(cards.page, async () => {
    const frame = await cards.show(readFileSync('test/fixtures/looks/gallery.tsx', 'utf8'))
    expect((await cards.view()).fault).toBeUndefined()
    await frame.locator('.recharts-bar-rectangle').first().waitFor()
    return frame
  })

let count = 0

/** Shows one card after another on the same page, each in a new frame. */
export async function alone(cards: CardPage, source: string, check: (frame: FrameLocator, id: string) => Promise<unknown>) {
  const id = `looks-${++count}`
  const frame = await cards.show(source, 'complete', id)
  expect((await cards.view(id)).fault).toBeUndefined()
  await check(frame, id)
  await cards.remove(id)
}

export const styleOf = (element: Locator, property: string, pseudo?: string) =>
  element.evaluate((node, [name, part]) => getComputedStyle(node, part).getPropertyValue(name!), [property, pseudo])

/** A colour property as `r,g,b,a`, whatever syntax the browser computed. */
export const colourOf = (element: Locator, property: string) =>
  element.evaluate((node, name) => {
    const pen = document.createElement('canvas').getContext('2d')!
    pen.fillStyle = getComputedStyle(node).getPropertyValue(name)
    pen.fillRect(0, 0, 1, 1)
    return pen.getImageData(0, 0, 1, 1).data.join()
  }, property)

/** The frame's real height, and how much of the card is past its bottom. */
export const frameSize = (frame: FrameLocator) =>
  frame.locator('html').evaluate(html => ({ height: html.clientHeight, hidden: html.scrollHeight - html.clientHeight }))

/** Whether all of an element shows within its frame, with nothing in it left to scroll. */
export const isWhole = (element: Locator) =>
  element.evaluate(node => {
    const { top, bottom } = node.getBoundingClientRect()
    const scrolls = [node, ...node.querySelectorAll('*')].some(
      inner => /auto|scroll/.test(getComputedStyle(inner).overflowY) && inner.scrollHeight > inner.clientHeight + 1,
    )
    return top >= 0 && bottom <= document.documentElement.clientHeight + 1 && !scrolls
  })
