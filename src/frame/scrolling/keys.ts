// Games read the arrow keys and Space, and forget `preventDefault`. What the card cannot scroll, the browser would pass on to the chat.
import { replaceDefault } from '../page/links.ts'
import { type Axis, boxesAround, canScroll } from './within.ts'

const SCROLLS: Readonly<Record<string, readonly [Axis, number]>> = {
  ArrowLeft: ['x', -1],
  ArrowRight: ['x', 1],
  ArrowUp: ['y', -1],
  ArrowDown: ['y', 1],
  PageUp: ['y', -1],
  PageDown: ['y', 1],
  Home: ['y', -1],
  End: ['y', 1],
  ' ': ['y', 1],
}
const PRESSED =
  'button, summary, input:is([type=button], [type=submit], [type=reset], [type=checkbox], [type=color], [type=file], [type=image])'

/** Whether the key already does something in this control: types, moves the caret, presses it or changes its value. */
function usesKey(control: Element, key: string): boolean {
  if (control.matches('textarea, select, audio, video') || (control instanceof HTMLElement && control.isContentEditable))
    return true
  if (control.matches(PRESSED)) return key === ' '
  if (control.matches('input[type=radio]')) return key === ' ' || key.startsWith('Arrow')
  if (control.matches('input[type=range]')) return key !== ' '
  return control.matches('input') && !key.startsWith('Page')
}

/** In a card that reads no keys they are the reader's way to scroll, and go to the chat. A library that draws a game reads them unseen. */
const readsKeys = (): boolean => document.documentElement.hasAttribute('data-keys') || document.querySelector('canvas') !== null

export function containKeys(): void {
  /** With no focus, the browser scrolls what was clicked last. */
  let clicked: Element | undefined
  addEventListener('pointerdown', ({ target }) => (clicked = target instanceof Element ? target : undefined), true)

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target } = event
    const scroll = SCROLLS[key]
    if (!scroll || !event.isTrusted || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return
    if (!(target instanceof Element) || usesKey(target, key) || !readsKeys()) return
    const from = target === document.body && clicked?.isConnected ? clicked : target
    const direction = key === ' ' && event.shiftKey ? -1 : scroll[1]
    if (![from, ...boxesAround(from)].some(box => canScroll(box, scroll[0], direction))) replaceDefault(event, () => {})
  }
  addEventListener('keydown', onKeyDown, true)
}
