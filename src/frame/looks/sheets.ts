// The frame's own style sheets. They stand first in the head, so that a card's rules win a tie.
import type { StyleRule } from '../../contract/styles.ts'

export function addSheet(css: string): HTMLStyleElement {
  const style = document.createElement('style')
  style.dataset.live = ''
  style.textContent = css
  document.head.append(style)
  return style
}

/** Returns the way to add utilities. Each is parsed alone, so a malformed one costs only itself. */
export function createUtilitySheet(): (rules: readonly StyleRule[]) => void {
  const style = addSheet('')
  const orders: string[] = []

  function placeOf(order: string): number {
    let low = 0
    let high = orders.length
    while (low < high) {
      const middle = (low + high) >> 1
      if ((orders[middle] ?? '') <= order) low = middle + 1
      else high = middle
    }
    return low
  }

  return rules => {
    for (const { order, css } of rules) {
      const place = placeOf(order)
      try {
        style.sheet?.insertRule(css, place)
        orders.splice(place, 0, order)
      } catch {
        // A stray word of the source, or a selector for another browser.
      }
    }
  }
}
