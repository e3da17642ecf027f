// CRUSHED: a control that is narrower than its label.
import { type Hit, type Probe, px } from './hit.ts'
import {
  around,
  CONTROLS,
  heightOf,
  textRectsOf,
  isFloating,
  MIN_OFFSET,
  linesOf,
  pixels,
  type Scene,
  selfAndAncestors,
  widthOf,
} from './scene.ts'

/** A label may be cut short on purpose, but not to less than this many ems. */
const READABLE_EMS = 3
const SELECT_ARROW = 16
const HAN = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]+$/u
/** No line may break inside one of these. Longer runs are ids and paths, which do break. */
const WORD = /(?<![\p{L}\p{N}])[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]{2,24}(?![\p{L}\p{N}])/gu
const TYPED = 'input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], [type=image]), select'

let measurer: OffscreenCanvasRenderingContext2D | undefined

function fieldShortfall({ style }: Scene, field: HTMLInputElement | HTMLSelectElement): number {
  const { fontStyle, fontWeight, fontSize, fontFamily, paddingLeft, paddingRight, appearance } = style(field)
  const isSelect = field instanceof HTMLSelectElement
  measurer ??= new OffscreenCanvas(1, 1).getContext('2d')!
  measurer.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`
  const needed = measurer.measureText(isSelect ? (field.selectedOptions[0]?.label ?? '') : field.value || field.placeholder).width
  const room =
    field.clientWidth - pixels(paddingLeft) - pixels(paddingRight) - (isSelect && appearance !== 'none' ? SELECT_ARROW : 0)
  // Part of a number is another number.
  const mustShowAll = /^(button|submit|reset)$/.test(field.type) || (field.type === 'number' && field.value !== '')
  return (mustShowAll ? needed : Math.min(needed, READABLE_EMS * pixels(fontSize))) - room
}

/** The room that is lacking for the words that were broken across lines. */
function brokenWords(node: Text): number {
  const lines = textRectsOf(node)
  if (lines.length < 2) return 0
  const label = node.data.trim()
  if (HAN.test(label)) return lines.length === label.length ? widthOf(lines[0]!) : 0
  const lacking = Array.from(node.data.matchAll(WORD), ({ 0: word, index }) =>
    linesOf(node, index, index + word.length)
      .slice(1)
      .reduce((sum, part) => sum + part.width, 0),
  )
  return Math.max(0, ...lacking)
}

function labelShortfall({ style, rect }: Scene, control: Element, holder: Element, nodes: readonly Text[]): number {
  const between = selfAndAncestors(holder).slice(0, selfAndAncestors(holder).indexOf(control) + 1)
  // A badge or a tooltip is no part of the label.
  if (between.slice(0, -1).some(at => isFloating(style(at))) || style(holder).writingMode !== 'horizontal-tb') return 0
  const ink = around(nodes.flatMap(textRectsOf))
  const cut = between.find(at => style(at).textOverflow === 'ellipsis' && style(at).overflowX !== 'visible')
  if (cut) return Math.min(widthOf(ink), READABLE_EMS * pixels(style(holder).fontSize)) - widthOf(rect(cut))
  const box = rect(control)
  const spilled = Math.max(0, ink.right - box.right) + Math.max(0, box.left - ink.left)
  return Math.max(spilled, ...(style(holder).wordBreak === 'break-all' ? [] : nodes.map(brokenWords)))
}

export const crushed: Probe = scene => {
  const shortfalls = new Map<Element, number>()
  const note = (control: Element, lacking: number): unknown =>
    shortfalls.set(control, Math.max(lacking, shortfalls.get(control) ?? 0))
  for (const element of scene.elements)
    if (element.matches(TYPED) && heightOf(scene.rect(element)) > 1)
      note(element, fieldShortfall(scene, element as HTMLInputElement))
  for (const { element, nodes } of scene.texts) {
    const control = element.closest(CONTROLS)
    if (control && element instanceof HTMLElement) note(control, labelShortfall(scene, control, element, nodes))
  }
  return Array.from(shortfalls).flatMap(([element, offset]): Hit[] => {
    if (offset <= MIN_OFFSET) return []
    const message = `The control is ${px(offset)} too narrow for its label.`
    const fix = 'Do not fix or shrink its width (shrink-0, whitespace-nowrap), and let its row wrap.'
    return [{ rule: 'CRUSHED', element, edge: 'right', term: 'min-width', offset, message, fix }]
  })
}
