// BROKEN-VALUE: text that shows a computation gone wrong, such as "Total NaN".
import type { Passwords } from '../../frame/tools/passwords.ts'
import type { Scene } from '../probes/scene.ts'
import { flat, isOffThePage, isOperable } from './controls.ts'

const FIXES: Readonly<Record<string, string>> = {
  NaN: 'A number is missing or is text. Check the field names, and parse or guard the inputs.',
  undefined: 'A value is missing. Check the field name or the index, or give it a fallback.',
  '[object Object]': 'An object was turned into text. Show one of its fields.',
  'Invalid Date': 'The date could not be parsed. Check its format.',
}

export interface BrokenValue {
  readonly element: Element
  readonly word: string
  /** The text node that holds the word. Where the source has that too, the card means to show it. */
  readonly written: string
  readonly fix: string
}

export function brokenValues({ texts, elements }: Scene, passwords: Passwords): BrokenValue[] {
  const fields = elements.filter(
    element => element.matches('input, textarea, select') && isOperable(element) && !passwords.isField(element),
  )
  const shown = [
    // A listing shows these words on purpose.
    ...texts
      .filter(({ element }) => !element.closest('pre, code') && !isOffThePage(element))
      .flatMap(({ element, nodes }) => nodes.map(node => ({ element, text: node.data }))),
    // A number field that was given NaN is empty, and keeps the word in its attribute.
    ...fields.map(element => ({ element, text: (element as HTMLInputElement).value || (element.getAttribute('value') ?? '') })),
  ]
  return shown.flatMap(({ element, text }) =>
    Object.entries(FIXES).flatMap(([word, fix]) => (text.includes(word) ? [{ element, word, written: flat(text), fix }] : [])),
  )
}
