// Gives a card a viewport that holds still. Under `fit` the frame's height follows the card's, so a card sized by it would grow for ever.
import { FIT_VIEWPORT, withSteadyViewport } from '../../contract/styles.ts'

const MENTION = /\d[dsl]?v(?:h|b|min|max)\b/i

function steadyDeclarations(style: CSSStyleDeclaration): void {
  if (!MENTION.test(style.cssText)) return
  for (const name of Array.from(style)) {
    const value = style.getPropertyValue(name)
    const steady = withSteadyViewport(value)
    if (steady !== value) style.setProperty(name, steady, style.getPropertyPriority(name))
  }
}

function steadyRules(rules: CSSRuleList): void {
  for (const rule of rules) {
    if ('style' in rule) steadyDeclarations(rule.style as CSSStyleDeclaration)
    if ('cssRules' in rule) steadyRules(rule.cssRules as CSSRuleList)
  }
}

/** Restates the viewport lengths of an inline style or a `<style>`. The generator has done those of classes. */
export function steadyElement(element: Element): void {
  if (element instanceof HTMLStyleElement) {
    if (element.sheet && !('live' in element.dataset) && MENTION.test(element.textContent)) steadyRules(element.sheet.cssRules)
  } else if ((element instanceof HTMLElement || element instanceof SVGElement) && element.hasAttribute('style')) {
    steadyDeclarations(element.style)
  }
}

const realHeight = Object.getOwnPropertyDescriptor(window, 'innerHeight')

/** The frame's height, whatever a card is told. */
export const frameHeight = (): number => realHeight?.get?.call(window)

/** Only for a card whose own script reads it: libraries place their menus by the real one. */
export function steadyInnerHeight(fits: () => boolean): void {
  Object.defineProperty(window, 'innerHeight', { ...realHeight, get: () => (fits() ? FIT_VIEWPORT : frameHeight()) })
}

/**
 * Calls `onResize` for every resize, and hides from the card those that only follow its own height: Radix closes an open Select on
 * any, and the frame grows to make room for one. Call before any card runs, so that this listener is first.
 */
export function interceptResize(fits: () => boolean, onResize: () => void): void {
  let width = innerWidth
  addEventListener(
    'resize',
    event => {
      if (event.isTrusted && event.target === window && fits() && innerWidth === width) event.stopImmediatePropagation()
      width = innerWidth
      onResize()
    },
    { capture: true },
  )
}
