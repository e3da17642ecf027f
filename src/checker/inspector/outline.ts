// What a card shows, as lines of text in reading order, with each control and its value in brackets.
//
//   # Loan
//   [slider "Rate" = "4.5", 0 to 10] 4.5%
//   Year | Balance
import { computeAccessibleName } from 'dom-accessibility-api'
import type { Passwords } from '../../frame/tools/passwords.ts'
import { cut, describeControl, flat, isGauge, isOffThePage, isOperable } from './controls.ts'

/** Past this many characters, long lists are folded. The node half cuts what is still too long. */
const UNFOLDED_CHARACTERS = 2600
const MOST_CHARACTERS = 40_000
const LINE_CHARACTERS = 400
/** A list of more than `over` rows is folded to its `first` and `last`. */
const FOLD = { over: 12, first: 6, last: 2 } as const
const SHAPES = 'rect, circle, ellipse, path, polygon, polyline, line'
/** A drawing that is no larger than this, and has no name or text, is an icon. */
const ICON_PIXELS = 40

const quoted = (name: string): string => (name ? ` ${JSON.stringify(cut(name, 80))}` : '')
const isShown = (element: Element): boolean => element.checkVisibility({ opacityProperty: true, visibilityProperty: true })

function describePicture(element: Element): string {
  const { width, height } = element.getBoundingClientRect()
  const name = flat(computeAccessibleName(element))
  const texts = Array.from(element.querySelectorAll('text, foreignObject'), text =>
    isShown(text) ? flat(text.textContent) : '',
  ).filter(Boolean)
  if (width === 0 || height === 0 || (Math.max(width, height) <= ICON_PIXELS && !name && texts.length === 0)) return ''
  const size = `${element.localName}${quoted(name)}, ${Math.round(width)}×${Math.round(height)} px`
  if (element instanceof HTMLImageElement)
    return `[${size}${element.complete && element.naturalWidth === 0 ? ', not loaded' : ''}]`
  if (!(element instanceof SVGElement)) return `[${size}]`
  const shapes = Array.from(element.querySelectorAll(SHAPES)).filter(shape => !shape.closest('defs')).length
  return `[${size}, shapes: ${shapes}${texts.length > 0 ? `, text: ${texts.join(' · ')}` : ''}]`
}

/** What stands for an element whose content is not read, or undefined for an ordinary one. */
function summaryOf(element: Element, passwords: Passwords): string | undefined {
  if (isOperable(element)) return describeControl(element, passwords)
  if (element.matches('input, select, textarea, style, script') || isOffThePage(element)) return ''
  if (!isShown(element)) return getComputedStyle(element).display === 'contents' ? undefined : ''
  if (isGauge(element)) return describeControl(element, passwords)
  if (element.matches('.katex')) return `$${element.querySelector('annotation')?.textContent ?? element.textContent}$`
  return element.matches('svg, canvas, img, video, audio') ? describePicture(element) : undefined
}

/** Children that stand side by side share a line. */
function separatorIn({ display, flexDirection }: CSSStyleDeclaration): string | undefined {
  if (display === 'table-row') return ' | '
  return display.endsWith('flex') && flexDirection.startsWith('row') ? ' ' : undefined
}

function prefixOf(element: Element): string {
  if (element.matches('h1, h2, h3, h4, h5, h6, [role=heading]')) return '# '
  if (element.matches('dialog, [role=dialog], [role=alertdialog]')) return '(dialog) '
  if (element.matches('[role=alert]:not(:empty)')) return '(alert) '
  return element.matches('li') ? '- ' : ''
}

/** The children of one tag and class that a fold leaves out. */
function foldedRows(parent: Element): Set<Node> {
  if (parent.childElementCount <= FOLD.over) return new Set()
  const families = Map.groupBy(parent.children, child => `${child.localName} ${child.childElementCount}`)
  return new Set([...families.values()].flatMap(rows => (rows.length > FOLD.over ? rows.slice(FOLD.first, -FOLD.last) : [])))
}

/** Stops early once it has written more than `most` characters. */
function write(passwords: Passwords, folds: boolean, most: number): { lines: string[]; isWhole: boolean } {
  const lines: string[] = []
  let line = ''
  let prefix = ''
  let written = 0

  function endLine(): void {
    const text = cut(flat(passwords.hide(line)), LINE_CHARACTERS)
    line = ''
    if (text === '') return
    lines.push(prefix + text)
    written += text.length + 1
    prefix = ''
  }

  function visitChildren(parent: Element, separator: string | undefined): void {
    const folded = folds ? foldedRows(parent) : new Set<Node>()
    const [firstFolded] = folded
    for (const child of parent.childNodes) {
      if (written > most) return
      if (child === firstFolded) line += ` (… ${folded.size} more like these) `
      if (folded.has(child)) continue
      if (child instanceof Text && !parent.matches('details:not([open])')) line += child.data
      if (!(child instanceof Element)) continue
      if (separator && (child.previousElementSibling || separator === ' ')) line += separator
      visit(child, separator !== undefined)
    }
  }

  function visit(element: Element, sharesLine: boolean): void {
    const summary = summaryOf(element, passwords)
    if (summary === '') return
    const style = getComputedStyle(element)
    const isBlock = element.matches('br') || (!sharesLine && !/^(inline|contents)/.test(style.display))
    if (isBlock) endLine()
    if (summary !== undefined) line += ` ${summary} `
    else {
      const own = prefixOf(element)
      if (own && flat(line) === '') prefix = own
      visitChildren(element, separatorIn(style))
      if (isBlock) endLine()
      if (own && isBlock) prefix = ''
    }
    if (isBlock) endLine()
  }

  visitChildren(document.body, undefined)
  endLine()
  return { lines, isWhole: written <= most }
}

export function outline(passwords: Passwords): string[] {
  const unfolded = write(passwords, false, UNFOLDED_CHARACTERS)
  if (unfolded.isWhole) return unfolded.lines
  const { lines, isWhole } = write(passwords, true, MOST_CHARACTERS)
  return isWhole ? lines : [...lines, '(the rest was not read)']
}
