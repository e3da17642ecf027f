// In a card that follows the dark theme, a box with a fixed pale ground gets the light theme for all that is in it:
// text, borders, fields, charts and the kit.
import { paintOf } from './colour.ts'
import { isPale, ownGround, type Text } from './texts.ts'

const MARK = 'data-pale'

export interface PaleBoxes {
  /** Marks the pale boxes that hold `texts`, and unmarks those that have changed. Says whether any colour may differ now. */
  mark(texts: readonly Text[]): boolean
  clear(): void
}

/** The element that paints the ground behind `element`. */
const boxOf = (element: Element | null): Element | null =>
  element === null || ownGround(getComputedStyle(element)) !== undefined ? element : boxOf(element.parentElement)

function paintsPale(box: Element): boolean {
  const paints = ownGround(getComputedStyle(box))
  return Array.isArray(paints) && paints.some(paint => isPale(paint.luminance))
}

/** All on an element that can change its ground, such as its classes and `data-state`. */
const signatureOf = (box: Element): string =>
  Array.from(box.attributes, ({ name, value }) => (name === MARK || name === 'data-ink' ? '' : value)).join('')

/** A lone text is mended by itself, and a ground that is there only under the pointer will be gone in a moment. */
const isWorthMarking = (box: Element): boolean =>
  box.childElementCount > 0 && !box.matches('[class*="hover:bg-"]:hover') && box.closest(`[${MARK}]`) === null

export function createPaleBoxes(): PaleBoxes {
  const html = document.documentElement
  /** Each box that has been judged, marked or not, as it was then. */
  const judged = new Map<Element, string>()

  function forget(box: Element): void {
    box.removeAttribute(MARK)
    judged.delete(box)
  }

  return {
    mark(texts) {
      const stale = Array.from(judged.keys()).filter(box => !box.isConnected || judged.get(box) !== signatureOf(box))
      const grounds = texts.filter(text => isPale(text.ground)).flatMap(text => boxOf(text.element) ?? [])
      const fresh = grounds.filter(box => !judged.has(box) && isWorthMarking(box))
      if (stale.length === 0 && fresh.length === 0) return false

      // Transitions are off meanwhile, so that no colour is read half way.
      html.toggleAttribute('data-switching', true)
      stale.forEach(forget)
      const boxes = Array.from(new Set([...stale, ...grounds])).filter(
        box => !judged.has(box) && isWorthMarking(box) && paintsPale(box),
      )
      const marks = boxes.map(box => (isPale(paintOf(getComputedStyle(box).color).luminance) ? 'ink' : ''))
      boxes.forEach((box, index) => box.setAttribute(MARK, marks[index]!))
      // A ground that has turned dark was a theme colour, such as `bg-label`, and was right as it was.
      for (const box of boxes.filter(other => !paintsPale(other))) box.removeAttribute(MARK)
      for (const box of boxes) judged.set(box, signatureOf(box))
      html.getBoundingClientRect()
      html.toggleAttribute('data-switching', false)
      return true
    },
    clear: () => Array.from(judged.keys()).forEach(forget),
  }
}
