// Keeps a card that was written for a white page readable in the dark theme, by giving it that page.
import type { Trait } from '../../contract/styles.ts'
import { contrast } from './colour.ts'
import { createPaleBoxes } from './paleBoxes.ts'
import { hasBlackShapes, isDrawnText, isPale, ownGround, readTexts, type Text } from './texts.ts'

/** The luminance of the dark theme's page. */
const DARK_PAGE = 0.008
/** Dark text on the dark page can be mended and pale text on a white one cannot, so pale text weighs more. */
const PALE_TEXT_WEIGHT = 4
const MARGIN = 16
/** A library's white tooltip or toast must not turn the whole card white under the reader's hand. */
const PASSING = '.recharts-tooltip-wrapper, [data-sonner-toaster]'

const isLostOnDark = ({ ink, ground }: Text, least: number): boolean =>
  ground === 'theme' && ink !== 'theme' && contrast(ink, DARK_PAGE) < least

const isPlacedFreely = (element: Element): boolean => ['absolute', 'fixed'].includes(getComputedStyle(element).position)

/** Whether something that is no ancestor, such as a picture or the pill of a tab bar, may be painted behind the text. */
function mayLieOverSibling(element: Element | null, levels = 3): boolean {
  if (element === null || levels === 0) return false
  const paintsBehind = (other: Element): boolean =>
    other !== element &&
    (isPlacedFreely(other) || isPlacedFreely(element)) &&
    (other.matches('img, video, canvas, svg:not(.lucide)') || ownGround(getComputedStyle(other)) !== undefined)
  const neighbours = [element.parentElement?.firstElementChild, element.previousElementSibling, element.nextElementSibling]
  return neighbours.some(other => other && paintsBehind(other)) || mayLieOverSibling(element.parentElement, levels - 1)
}

/** A class that was built at run time gets its rule a moment after its element is there. */
const awaitsGround = (element: Element | null): boolean =>
  element !== null &&
  (/(?:^|\s)(?:bg|from)-[a-z]+-[3-9]\d0(?:\s|$)/.test(element.getAttribute('class') ?? '') || awaitsGround(element.parentElement))

/** Half way through a transition, a button's white label has lost its ground and not yet its colour. */
function steady(texts: readonly Text[]): Text[] {
  const transitions = document.getAnimations().filter(animation => animation instanceof CSSTransition)
  const changing = transitions.map(({ effect }) => (effect as KeyframeEffect | null)?.target)
  return texts.filter(({ element }) => !changing.some(target => target?.contains(element)))
}

const wantsWhite = (text: Text): boolean => isPale(text.ground) || isLostOnDark(text, 4)
const wantsDark = ({ element, ink, ground }: Text): boolean =>
  ground === 'theme' && isPale(ink) && !isDrawnText(element) && !awaitsGround(element) && !mayLieOverSibling(element)
const count = (texts: readonly Text[]): number => texts.reduce((sum, text) => sum + text.characters, 0)

/** Whether the card's content would touch the edge of its white page. */
export function needsMargin(parent: Element): boolean {
  const [only, ...others] = Array.from(parent.children).filter(child => child.getClientRects().length > 0)
  if (only === undefined || others.length > 0) return parent.childNodes.length > 0
  const style = getComputedStyle(only)
  if (ownGround(style) !== undefined)
    return only.getBoundingClientRect().width < document.documentElement.clientWidth - 2 * MARGIN - 1
  return Number.parseFloat(style.paddingLeft) < MARGIN / 2 && needsMargin(only)
}

export interface WhitePage {
  /** Call in the dark theme. Says whether the card should be on white, and mends pale boxes and single texts where it should not. */
  judge(traits: ReadonlySet<Trait>): boolean
  /** Takes the mends off. */
  clear(): void
}

export function createWhitePage(root: Element): WhitePage {
  /** The most that was ever seen, so that the page does not come and go with a tab or a list. */
  let forWhite = 0
  let forDark = 0
  /** A mend hides the ink that called for it, so it holds until the element's own styling or its ground changes. */
  const mends = new Map<Element, string>()
  const circumstances = ({ element, ground }: Text): string =>
    `${element.getAttribute('class')} ${element.getAttribute('style')} ${isPale(ground)}`

  function unmend(element: Element): void {
    element.removeAttribute('data-ink')
    mends.delete(element)
  }

  function mend(texts: readonly Text[]): void {
    for (const element of mends.keys()) if (!element.isConnected) mends.delete(element)
    const stale = texts.filter(text => mends.has(text.element) && mends.get(text.element) !== circumstances(text))
    for (const { element } of stale) unmend(element)
    const lost = (stale.length > 0 ? readTexts() : texts).filter(text => {
      if (mends.has(text.element) || isDrawnText(text.element)) return false
      const isLost = isPale(text.ground) ? text.ink === 'theme' : isLostOnDark(text, 3)
      return isLost && !mayLieOverSibling(text.element)
    })
    for (const text of lost) {
      text.element.setAttribute('data-ink', isPale(text.ground) ? 'dark' : 'light')
      mends.set(text.element, circumstances(text))
    }
  }

  const paleBoxes = createPaleBoxes()

  function clear(): void {
    Array.from(mends.keys()).forEach(unmend)
    paleBoxes.clear()
  }

  return {
    judge(traits) {
      const texts = readTexts()
      const lasting = texts.filter(({ element }) => root.contains(element) && element.closest(PASSING) === null)
      forWhite = Math.max(forWhite, count(lasting.filter(wantsWhite)))
      if (forWhite === 0 && !traits.has('themed') && (traits.has('pale') || hasBlackShapes(root))) forWhite = 1
      forDark = Math.max(forDark, count(steady(lasting.filter(wantsDark))))
      // What is on a canvas cannot be judged. A card that names no theme colour drew it for a white page.
      const signs = forWhite || Number(traits.has('canvas') && !traits.has('variables'))
      const isForDark = forDark * PALE_TEXT_WEIGHT > signs
      const needsWhite = signs > 0 && !isForDark && !traits.has('themed')
      if (needsWhite) clear()
      else if (!document.documentElement.hasAttribute('data-white-page')) mend(paleBoxes.mark(texts) ? readTexts() : texts)
      return needsWhite
    },
    clear,
  }
}
