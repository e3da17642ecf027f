// Notices visible content that was thrown away and built again, which loses focus, typed text and scroll position.
import { MARK } from '../../contract/probes.ts'
import { CONTROLS, MEDIA, selfAndAncestors } from './scene.ts'

/** Elements are told apart by the source that made them and what is around them, and copies of one by their order. */
const pathOf = (element: Element): string =>
  selfAndAncestors(element)
    .map(at => at.getAttribute(MARK) ?? at.localName)
    .join()

const STATEFUL = `${CONTROLS}, ${MEDIA}, details, [contenteditable]`

export const holdsMoreThanText = (element: Element): boolean =>
  element.matches(STATEFUL) || element.querySelector(STATEFUL) !== null

const isContent = (element: Element): boolean =>
  element.checkVisibility() && (holdsMoreThanText(element) || /\S/.test(element.textContent))

/** Each call returns the outermost elements that, since the last call, have replaced one with the same path and text. */
export function watchRemounts(): () => Element[] {
  let before = new Map<Element, { readonly path: string; readonly text: string }>()
  return () => {
    const gone = Array.from(before).flatMap(([element, was]) => (element.isConnected ? [] : [was]))
    const lost = Map.groupBy(gone, was => was.path)
    const now = new Map(
      Array.from(document.querySelectorAll(`[${MARK}]:not(svg *)`))
        .filter(isContent)
        .map(element => [element, { path: before.get(element)?.path ?? pathOf(element), text: element.textContent }]),
    )
    const copies = Array.from(now).flatMap(([element, { path, text }]) =>
      !before.has(element) && lost.get(path)?.some(was => text.startsWith(was.text)) ? [element] : [],
    )
    before = now
    return copies.filter(element => !copies.some(other => other !== element && other.contains(element)))
  }
}
