// Notices visible content that was thrown away and built again, which loses focus, typed text and scroll position.
import { MARK } from '../../contract/probes.ts'
import { CONTROLS, MEDIA, upFrom } from './scene.ts'

/** Elements are told apart by the source that made them and what is around them, and copies of one by their order. */
const lineageOf = (element: Element): string =>
  upFrom(element)
    .map(at => at.getAttribute(MARK) ?? at.localName)
    .join()

const THINGS = `${CONTROLS}, ${MEDIA}, details, [contenteditable]`

export const holdsMoreThanText = (element: Element): boolean => element.matches(THINGS) || element.querySelector(THINGS) !== null

const isContent = (element: Element): boolean =>
  element.checkVisibility() && (holdsMoreThanText(element) || /\S/.test(element.textContent))

/** Each call answers with the outermost elements that have taken the place of their like since the call before. */
export function watchRemounts(): () => Element[] {
  let before = new Map<Element, { readonly lineage: string; readonly text: string }>()
  return () => {
    const gone = Array.from(before).flatMap(([element, was]) => (element.isConnected ? [] : [was]))
    const lost = Map.groupBy(gone, was => was.lineage)
    const now = new Map(
      Array.from(document.querySelectorAll(`[${MARK}]:not(svg *)`))
        .filter(isContent)
        .map(element => [element, { lineage: before.get(element)?.lineage ?? lineageOf(element), text: element.textContent }]),
    )
    const copies = Array.from(now).flatMap(([element, { lineage, text }]) =>
      !before.has(element) && lost.get(lineage)?.some(was => text.startsWith(was.text)) ? [element] : [],
    )
    before = now
    return copies.filter(element => !copies.some(other => other !== element && other.contains(element)))
  }
}
