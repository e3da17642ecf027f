// What is on screen in a card, read once for all the probes.
import { paintOf } from '../../frame/looks/colour.ts'

export interface Rect {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** The text that an element holds directly. */
export interface TextLeaf {
  readonly element: Element
  readonly text: string
  readonly nodes: readonly Text[]
  /** The part of each line that no ancestor clips. */
  readonly lines: readonly Rect[]
}

export interface Scene {
  readonly root: Element
  readonly width: number
  /** The visible elements, in document order. A drawing counts as one. */
  readonly elements: readonly Element[]
  readonly texts: readonly TextLeaf[]
  readonly style: (element: Element) => CSSStyleDeclaration
  readonly rect: (element: Element) => Rect
  /** The part of its box that no ancestor clips. */
  readonly shown: (element: Element) => Rect
  readonly isVisible: (element: Element) => boolean
}

/** A smaller offset is rounding. The ledger's gate allows one pixel, so a fixed finding that comes back always fails it. */
export const MIN_OFFSET = 1.5

export const CONTROLS = 'button, select, textarea, input:not([type=hidden]), [role=button], [role=tab], [role=combobox]'
export const MEDIA = 'svg, canvas, img, video, audio, progress, meter, iframe'
/** Laid out by a library, with overlaps and offsets of its own. */
const TYPESET = '.katex *, math *, svg *, option, optgroup'
const EVERYWHERE: Rect = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }

export const widthOf = (rect: Rect): number => rect.right - rect.left
export const heightOf = (rect: Rect): number => rect.bottom - rect.top
export const pixels = (length: string): number => Number.parseFloat(length) || 0

export const intersect = (a: Rect, b: Rect): Rect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
})

export const around = (rects: readonly Rect[]): Rect =>
  rects.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }))

export const hasArea = (rect: Rect, least = 0): boolean => widthOf(rect) > least && heightOf(rect) > least

export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return key => {
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key)!
  }
}

/** The element, and then each one around it, short of the body. */
export function selfAndAncestors(element: Element | null): Element[] {
  const line: Element[] = []
  for (let at = element; at && at !== document.body && at !== document.documentElement; at = at.parentElement) line.push(at)
  return line
}

export function linesOf(node: Text, from = 0, to = node.length): DOMRect[] {
  const range = new Range()
  range.setStart(node, from)
  range.setEnd(node, to)
  return Array.from(range.getClientRects()).filter(line => hasArea(line))
}

/** The lines of a text, without the spaces at its ends. */
export const textRectsOf = (node: Text): DOMRect[] => linesOf(node, node.data.search(/\S/), node.data.trimEnd().length)

export const isFloating = (style: CSSStyleDeclaration): boolean => style.position === 'absolute' || style.position === 'fixed'

export const isTransformed = (style: CSSStyleDeclaration): boolean =>
  [style.transform, style.translate, style.scale, style.rotate].some(
    value => !/^(none|matrix\(1, 0, 0, 1, 0, 0\)|0px|1|0deg)$/.test(value),
  )

export const hasBorder = (style: CSSStyleDeclaration, side: string): boolean =>
  pixels(style.getPropertyValue(`border-${side}-width`)) > 0 && paintOf(style.getPropertyValue(`border-${side}-color`)).alpha > 0

export const hasFill = (style: CSSStyleDeclaration): boolean =>
  style.backgroundClip !== 'text' && (paintOf(style.backgroundColor).alpha > 0 || style.backgroundImage !== 'none')

export const isPainted = (style: CSSStyleDeclaration): boolean =>
  hasFill(style) || ['left', 'right', 'top', 'bottom'].some(side => hasBorder(style, side))

/** `moving` elements are left out, since their position depends on when they are measured. */
export function readScene(moving: ReadonlySet<Element>): Scene {
  const style = memo((element: Element) => getComputedStyle(element))
  const rect = memo((element: Element): Rect => element.getBoundingClientRect())

  /** Where the element's content can show. */
  const inside = memo((element: Element | null): Rect => {
    if (!element || element === document.body || element === document.documentElement) return EVERYWHERE
    const { overflowX, overflowY } = style(element)
    const [across, down] = [overflowX, overflowY].map(overflow => (overflow === 'visible' ? EVERYWHERE : rect(element)))
    return intersect(outside(element), { left: across!.left, right: across!.right, top: down!.top, bottom: down!.bottom })
  })

  function outside(element: Element): Rect {
    const { position } = style(element)
    if (position === 'fixed') return EVERYWHERE
    return inside(position === 'absolute' && element instanceof HTMLElement ? element.offsetParent : element.parentElement)
  }

  const shown = (element: Element): Rect => intersect(rect(element), outside(element))

  /** For screen readers only, or a face that is turned away. */
  const isConcealed = memo((element: Element | null): boolean => {
    if (!element) return false
    const { clip, clipPath, backfaceVisibility } = style(element)
    if (clipPath === 'inset(50%)' || /^rect\((?:[01]px,? ?){4}\)$/.test(clip)) return true
    const turn = (matrix: DOMMatrix, at: Element): DOMMatrix => new DOMMatrix(style(at).transform).multiply(matrix)
    if (backfaceVisibility === 'hidden' && selfAndAncestors(element).reduce(turn, new DOMMatrix()).m33 < 0) return true
    return isConcealed(element.parentElement)
  })

  const isRendered = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !isConcealed(element) && !moving.has(element)

  const all = Array.from(document.body.querySelectorAll('*')).filter(element => !element.matches(TYPESET) && isRendered(element))
  const elements = all.filter(element => hasArea(shown(element)))
  const visible = new Set(elements)

  const texts = [...all, ...Array.from(document.querySelectorAll('svg text, svg tspan')).filter(isRendered)].flatMap(element => {
    const nodes = Array.from(element.childNodes).filter((node): node is Text => node instanceof Text && /\S/.test(node.data))
    const lines = nodes.flatMap(textRectsOf).map(line => intersect(line, inside(element)))
    const text = nodes
      .map(node => node.data)
      .join('')
      .trim()
    const seen = lines.filter(line => hasArea(line, 1))
    return seen.length > 0 ? [{ element, text, nodes, lines: seen }] : []
  })

  const root = document.querySelector('[data-live-root]') ?? document.body
  const width = document.documentElement.clientWidth
  return { root, width, elements, texts, style, rect, shown, isVisible: element => visible.has(element) }
}

/** What counts as content: texts, controls, pictures, and painted boxes with nothing in them. */
export function contentOf({ elements, texts, style, shown }: Scene): { element: Element; rect: Rect }[] {
  const isContent = (element: Element): boolean =>
    element.matches(`${CONTROLS}, ${MEDIA}`) || (element.childNodes.length === 0 && isPainted(style(element)))
  return [
    ...texts.map(({ element, lines }) => ({ element, rect: around(lines) })),
    ...elements.filter(isContent).map(element => ({ element, rect: shown(element) })),
  ]
}

/** The elements under a point, the topmost first. Empty for a point outside the frame. */
export function stackAt({ left, right, top, bottom }: Rect): Element[] {
  return document.elementsFromPoint((left + right) / 2, (top + bottom) / 2)
}
