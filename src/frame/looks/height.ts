// The height of a card's content, under the `fit` layout.
import { FIT_VIEWPORT } from '../../contract/styles.ts'

/** The value as written (`auto`, `50%`), where the browser tells it. Computed styles give pixels for everything. */
export const writtenValue = (element: Element, property: string): string | undefined =>
  'computedStyleMap' in element ? element.computedStyleMap().get(property)?.toString() : undefined

const takesItsHeight = (element: Element): boolean =>
  ['height', 'min-height'].some(property => writtenValue(element, property)?.includes('%'))

/** An element that is out of the flow and stretched from top to bottom, like `fixed inset-0`. */
const isStretched = (element: Element): boolean =>
  ['absolute', 'fixed'].includes(getComputedStyle(element).position) &&
  (takesItsHeight(element) || (writtenValue(element, 'top') !== 'auto' && writtenValue(element, 'bottom') !== 'auto'))

/** A card whose root takes its height from its parent gets one viewport to fill, unless its content needs more. */
function setStage(root: HTMLElement): void {
  const tops = Array.from(root.children).filter(child => child.getClientRects().length > 0)
  const inFlow = tops.filter(child => !isStretched(child))
  const isPage = inFlow.some(child => child instanceof HTMLElement && takesItsHeight(child))
  root.toggleAttribute(
    'data-stage',
    isPage || (tops.length > inFlow.length && inFlow.every(child => child.getBoundingClientRect().height === 0)),
  )
  if (isPage && root.scrollHeight > FIT_VIEWPORT) root.toggleAttribute('data-stage', false)
}

/** Margins, floats and absolute children count. Fixed ones are overlays. */
export function contentHeight(root: HTMLElement): number {
  setStage(root)
  const { body, documentElement } = document
  const overflowing = body.getBoundingClientRect().top + scrollY + body.clientTop + body.scrollHeight
  return Math.ceil(Math.max(documentElement.getBoundingClientRect().height, overflowing))
}
