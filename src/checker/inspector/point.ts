// Lets the reader pick an element by mouse, touch or keyboard. The card hears nothing of it.
import type { FrameAccess } from '../../contract/frameTools.ts'
import { passwordsOf } from '../../frame/tools/passwords.ts'
import { swallow } from '../../frame/tools/swallow.ts'
import { isOffThePage, isOperable, OPERABLE, textOf } from './controls.ts'

const TEXT_CHARACTERS = 300
/** A pointer that travels further than this between down and up has scrolled, not tapped. */
const TAP_PIXELS = 12
const FOLLOW_MS = 50
const DOUBLE_CLICK_MS = 350
/** The smallest shape of a drawing that the keys stop at. */
const SHAPE_PIXELS = 6

// A finger would move a slider whatever its listeners do, since touch listeners are passive.
const POINTING_CSS = `* { cursor: crosshair !important; user-select: none !important; -webkit-touch-callout: none !important }
@media (any-pointer: coarse) { input[type=range] { pointer-events: none !important } }`
const MARK_CSS = `position: fixed; inset: auto; margin: 0; padding: 0; box-sizing: border-box; pointer-events: none; overflow: visible;
border: 2px solid var(--color-accent); border-radius: 4px; background: color-mix(in srgb, var(--color-accent) 14%, transparent)`

export interface Pointing {
  /** What was picked, or null. */
  readonly picked: Promise<object | null>
  /** Acts on a key, and returns the words for the marked element. */
  readonly onKey: (key: string, shiftKey: boolean) => string
}

const holds = ({ left, right, top, bottom }: DOMRect, x: number, y: number): boolean =>
  x >= left && x <= right && y >= top && y <= bottom

/** A control counts as one thing, with its icon and its label. So does an icon, and a formula. */
const wholeOf = (element: Element): Element => element.closest(OPERABLE) ?? element.closest('.katex, svg.lucide, text') ?? element

/** A browser passes over what takes no pointer, such as a disabled button of the kit or a chart's labels. */
function elementAt({ target, clientX: x, clientY: y }: PointerEvent): Element | undefined {
  const hit = document.elementFromPoint(x, y) ?? target
  if (!(hit instanceof Element) || hit === document.documentElement || hit === document.body) return undefined
  const passedOver = Array.from(hit.querySelectorAll(`${OPERABLE}, text, img, svg, p, span, label`)).findLast(
    inner =>
      holds(inner.getBoundingClientRect(), x, y) &&
      getComputedStyle(inner).pointerEvents === 'none' &&
      inner.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  )
  return wholeOf(passedOver ?? hit)
}

/** What the keys step through, in reading order: texts, controls, pictures and the shapes of a drawing. */
function stops(): Element[] {
  const isStop = (element: Element): boolean => {
    if (isOffThePage(element)) return false
    if (isOperable(element)) return element.getBoundingClientRect().width > 1
    const hasText = Array.from(element.childNodes).some(node => node instanceof Text && /\S/.test(node.data))
    if (
      !hasText &&
      !element.matches('svg, canvas, img, video, progress, meter, svg :is(rect, circle, ellipse, path, polygon):not(defs *)')
    )
      return false
    const { width, height } = element.getBoundingClientRect()
    return Math.min(width, height) >= SHAPE_PIXELS && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  }
  return [...new Set(Array.from(document.body.querySelectorAll('*')).filter(isStop).map(wholeOf))]
}

/** Its place among all elements, which tells two rows of one list apart. */
const indexOf = (element: Element): number => Array.prototype.indexOf.call(document.body.getElementsByTagName('*'), element)

/** The gesture that picked is not over: its click or its key's release is still to come, and perhaps a second click. */
function swallowTheRest(frame: FrameAccess): void {
  const pickedAt = performance.now()
  frame.intercept(event => {
    const startsAnew = event.type === 'pointerdown' || (event.type === 'keydown' && !(event as KeyboardEvent).repeat)
    const isSecondClick = event.type === 'pointerdown' && event.timeStamp - pickedAt < DOUBLE_CLICK_MS
    if (!event.isTrusted || /move|over|out/.test(event.type)) return
    if (startsAnew && !isSecondClick) frame.intercept(undefined)
    else swallow(event)
  })
}

export function startPointing(frame: FrameAccess): Pointing {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(POINTING_CSS)
  document.adoptedStyleSheets.push(sheet)
  // In the top layer and outside the body, so that no dialog covers it and the card's height ignores it.
  const mark = Object.assign(document.createElement('div'), { popover: 'manual' })
  mark.style.cssText = MARK_CSS
  document.documentElement.append(mark)
  let isOver = false
  let marked: Element | undefined
  let pressed: PointerEvent | undefined
  let resolve: (picked: object | null) => void
  const picked = new Promise<object | null>(settle => (resolve = settle))

  // The marked element moves when the card scrolls, grows or changes.
  const follow = setInterval(() => show(marked?.isConnected ? marked : undefined), FOLLOW_MS)

  function show(element: Element | undefined): void {
    marked = element
    mark.togglePopover(element !== undefined)
    if (!element) return
    const { left, top, width, height } = element.getBoundingClientRect()
    const [x, y] = [Math.max(0, left - 2), Math.max(0, top - 2)]
    const [right, bottom] = [
      Math.min(innerWidth, left + width + 2),
      Math.min(document.documentElement.clientHeight, top + height + 2),
    ]
    Object.assign(mark.style, { left: `${x}px`, top: `${y}px`, width: `${right - x}px`, height: `${bottom - y}px` })
  }

  function describe(element: Element): object {
    const { left, top, width, height } = element.getBoundingClientRect()
    return {
      tag: element.localName,
      text: textOf(element, passwordsOf(frame), TEXT_CHARACTERS),
      index: indexOf(element),
      sites: frame.sitesOf(element),
      box: { x: left + scrollX, y: top + scrollY, width, height },
    }
  }

  function end(element: Element | undefined, isMidGesture: boolean): void {
    isOver = true
    clearInterval(follow)
    mark.remove()
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(other => other !== sheet)
    if (isMidGesture) swallowTheRest(frame)
    else frame.intercept(undefined)
    resolve(element ? describe(element) : null)
  }

  function moveTo(choose: (all: Element[], at: number) => Element | undefined): void {
    const all = stops()
    const next = choose(all, marked ? all.indexOf(marked) : -1)
    if (next) frame.reveal(next)
    show(next)
  }

  function onKey(key: string, shiftKey: boolean, isInFrame = false): string {
    if (isOver) return ''
    const isBack = key === 'ArrowLeft' || key === 'ArrowUp' || (key === 'Tab' && shiftKey)
    if (key === 'Escape') end(undefined, isInFrame)
    else if ((key === 'Enter' || key === ' ') && marked?.isConnected) end(marked, isInFrame)
    else if (key === 'Home' || key === 'End') moveTo(all => all.at(key === 'Home' ? 0 : -1))
    else if (isBack) moveTo((all, at) => all.at(Math.max(at, 0) - 1))
    else if (/^(Arrow|Tab$|Enter$| $)/.test(key)) moveTo((all, at) => all[(at + 1) % all.length])
    return marked ? textOf(marked, passwordsOf(frame), 80) || marked.localName : ''
  }

  frame.intercept(event => {
    if (!event.isTrusted) return
    swallow(event)
    const pointer = event as PointerEvent
    if (event instanceof KeyboardEvent && event.type === 'keydown') onKey(event.key, event.shiftKey, true)
    else if (event.type === 'pointermove') show(elementAt(pointer))
    else if (event.type === 'pointerdown' && pointer.button === 0) show(elementAt((pressed = pointer)))
    else if (event.type === 'pointercancel') show((pressed = undefined))
    else if (event.type === 'pointerup' && pressed) {
      const isTap = Math.hypot(pointer.screenX - pressed.screenX, pointer.screenY - pressed.screenY) <= TAP_PIXELS
      pressed = undefined
      if (isTap && marked) end(marked, true)
    }
  })

  return { picked, onKey }
}
