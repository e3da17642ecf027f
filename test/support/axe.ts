// Runs axe-core inside a card.
import axe from 'axe-core'
import type { FrameLocator } from 'playwright-core'
import { withoutWatchdog } from './watchdog.ts'

/** Landmarks, a title and a first heading are the host page's business. `ground` is the colour of the page behind the card. */
export const violations = (frame: FrameLocator, ground: string, within = 'body') =>
  withoutWatchdog(frame.owner().page(), () => runAxe(frame, ground, within))

async function runAxe(frame: FrameLocator, ground: string, within: string) {
  await frame.locator('body').evaluate((_, source) => void ('axe' in window || Function(source)()), axe.source)
  return frame.locator(within).evaluate(async (element, page) => {
    document.body.style.background = page
    await Promise.allSettled(
      document
        .getAnimations()
        .filter(one => one.effect?.getTiming().iterations === 1)
        .map(one => one.finished),
    )
    const rules = { region: { enabled: false } }
    const result = await (window as unknown as { axe: typeof axe }).axe.run(element, { rules, iframes: false })
    return result.violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html.slice(0, 160)}`))
  }, ground)
}
