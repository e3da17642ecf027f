// A card's `scrollIntoView` scrolls the card's own boxes. It moves the chat only for a click that does nothing but jump.
import { revealPart } from './chat.ts'
import { boxesAround, canScroll, scrollWithinFrame } from './within.ts'

/** How much of what follows a heading is shown with it. */
const CONTEXT = 240

const optionsOf = (given: boolean | ScrollIntoViewOptions | undefined): ScrollIntoViewOptions =>
  given === false ? { block: 'end' } : typeof given === 'object' ? { ...given } : {}

const isInScrollingBox = (element: Element): boolean =>
  boxesAround(element).some(box => canScroll(box, 'y', -1) || canScroll(box, 'y', 1))

export function containScrollIntoView(): void {
  /** The click that is being handled, and what it has asked to see. */
  let click: { target?: Element } | undefined

  // A table of contents and a list that follows its last line make the same call. The list also adds to the card.
  function onClick({ isTrusted }: Event): void {
    if (!isTrusted) return
    const own: typeof click = (click = {})
    let hasAdded = false
    const additions = new MutationObserver(records => (hasAdded ||= records.some(record => record.addedNodes.length > 0)))
    additions.observe(document.body, { subtree: true, childList: true })
    setTimeout(() => {
      additions.disconnect()
      click = undefined
      if (hasAdded || !own.target?.isConnected || isInScrollingBox(own.target)) return
      const { top, bottom } = own.target.getBoundingClientRect()
      revealPart({ top, bottom: Math.max(bottom, top + CONTEXT) })
      revealPart({ top, bottom: top })
    })
  }
  addEventListener('click', onClick, true)

  function scrollIntoView(this: Element, options?: boolean | ScrollIntoViewOptions): void {
    scrollWithinFrame(this, optionsOf(options))
    if (click && window.event?.type === 'click') click.target = this
  }
  Object.assign(Element.prototype, {
    scrollIntoView,
    scrollIntoViewIfNeeded(this: Element) {
      scrollIntoView.call(this, { block: 'nearest' })
    },
  })
}
