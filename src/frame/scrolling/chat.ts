// The one way in which a frame moves the chat: it asks the page, which knows where the composer is.
import type { Band } from '../../contract/bridge.ts'
import { post } from '../port.ts'
import { scrollWithinFrame } from './within.ts'

/** Pixels left clear around what is revealed. */
const MARGIN = 8

/** Scrolls the chat as little as will show that part of the frame. A frame with a size of its own is all on screen already. */
export function revealPart({ top, bottom }: Band): void {
  const { dataset, clientHeight } = document.documentElement
  if (dataset.layout === 'fit')
    post({ type: 'reveal', top: Math.max(top, 0) - MARGIN, bottom: Math.min(bottom, clientHeight) + MARGIN })
}

/** Shows `element` to the reader, by scrolling the card's own boxes and then the chat. */
export function reveal(element: Element): void {
  scrollWithinFrame(element, { block: 'nearest', behavior: 'instant' })
  revealPart(element.getBoundingClientRect())
}
