// How a card looks in its frame: styles, theme and height.
import type { Band } from '../../contract/bridge.ts'
import { FALLBACK_THEMES } from '../../contract/fallbackThemes.ts'
import type { Layout, StyleUpdate, Trait } from '../../contract/styles.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'
import { BASE_CSS } from './base.ts'
import { watchChanges } from './changes.ts'
import { createClassWatch, isPlain } from './classes.ts'
import { createFit } from './fit.ts'
import { paced } from './paced.ts'
import { createWhitePage, needsMargin } from './whitePage.ts'
import { addSheet, createUtilitySheet } from './sheets.ts'
import { createTheming } from './theme.ts'
import { interceptResize, steadyElement, steadyInnerHeight } from './viewport.ts'

export interface LooksOptions {
  /** The element that the card is rendered into, a child of the body. */
  readonly root: HTMLElement
  readonly layout: Layout
  /** Class names in the DOM that have no CSS yet. Each is reported once. */
  readonly onClasses: (names: string[]) => void
  /** The height that the frame should have, under the `fit` layout. */
  readonly onHeight: (pixels: number) => void
}

export interface Looks {
  setTheme(theme: ThemeSnapshot): void
  addStyles(update: StyleUpdate): void
  setLayout(layout: Layout): void
  setView(view: Band): void
  /** Call after each commit: a frame that is off screen gets no resize callbacks. */
  measure(): void
}

/** Call once for a frame, before any card runs in it. */
export function createLooks({ root, layout, onClasses, onHeight }: LooksOptions): Looks {
  const html = document.documentElement
  addSheet(BASE_CSS)
  const applyTheme = createTheming()
  const addRules = createUtilitySheet()
  const classes = createClassWatch(onClasses)
  const whitePage = createWhitePage(root)
  const traits = new Set<Trait>()
  let theme = FALLBACK_THEMES.light

  const fits = (): boolean => html.dataset.layout === 'fit'
  const isOnWhite = (): boolean => html.hasAttribute('data-white-page')

  const colouring = paced(() => {
    if (theme.scheme === 'light') return
    const needsWhite = whitePage.judge(traits)
    if (needsWhite !== isOnWhite()) applyTheme(theme, needsWhite)
    html.toggleAttribute('data-margin', needsWhite && needsMargin(root))
  }, 20)

  const sizing = paced(() => {
    root.toggleAttribute('data-plain', isPlain(root))
    if (fits()) fit.measure()
  }, 4)
  const fit = createFit(root, onHeight, sizing.soon)

  const changes = watchChanges(root, changed => {
    classes.scan(changed)
    changed.forEach(steadyElement)
    if (fits()) fit.consider(changed.some(element => element instanceof HTMLStyleElement) ? everything() : changed)
    colouring.soon()
    sizing.soon()
  })

  function measure(): void {
    changes.flush()
    colouring.soon()
    sizing.now()
  }

  function setLayout(next: Layout): void {
    html.dataset.layout = next
    fit.reset()
    if (fits()) fit.consider(everything())
  }

  root.dataset.liveRoot = ''
  setLayout(layout)
  applyTheme(theme, false)
  // A menu that CSS shows on hover changes nothing in the DOM.
  for (const type of ['pointerover', 'pointerout']) addEventListener(type, sizing.soon, { capture: true })
  interceptResize(fits, () => {
    fit.resized()
    sizing.soon()
  })

  return {
    setTheme(next) {
      theme = next
      whitePage.clear()
      applyTheme(theme, false)
      colouring.now()
      measure()
    },
    addStyles(update) {
      classes.settle(update.classes)
      addRules(update.rules)
      for (const trait of update.traits) traits.add(trait)
      html.toggleAttribute('data-shadcn', traits.has('shadcn'))
      html.toggleAttribute('data-keys', traits.has('keys'))
      if (update.traits.includes('viewport')) steadyInnerHeight(fits)
      if (fits()) fit.consider(update.classes.flatMap(name => Array.from(document.getElementsByClassName(name))))
      if (update.traits.length > 0) colouring.now()
      measure()
    },
    setLayout(next) {
      setLayout(next)
      measure()
    },
    setView: fit.setView,
    measure,
  }
}

const everything = (): Element[] => Array.from(document.body.querySelectorAll('*'))
