// How a card looks in its frame: styles, theme and height.
import type { Layout, StyleUpdate } from '../../contract/styles.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'
import { BASE_CSS } from './base.ts'
import { addSheet, createUtilitySheet } from './sheets.ts'
import { createTheming } from './theme.ts'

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
  /** Call after each commit: a frame that is off screen gets no resize callbacks. */
  measure(): void
}

export function createLooks({ root, layout, onClasses, onHeight }: LooksOptions): Looks {
  addSheet(BASE_CSS)
  const applyTheme = createTheming()
  const addRules = createUtilitySheet()
  const known = new Set<string>()
  root.dataset.liveRoot = ''
  document.documentElement.dataset.layout = layout

  function measure(): void {
    const names = new Set(Array.from(document.querySelectorAll('[class]')).flatMap(element => [...element.classList]))
    const fresh = [...names].filter(name => !known.has(name))
    for (const name of fresh) known.add(name)
    if (fresh.length > 0) onClasses(fresh)
    onHeight(document.body.scrollHeight)
  }
  new ResizeObserver(measure).observe(root)

  return {
    setTheme: theme => applyTheme(theme, false),
    addStyles(update) {
      for (const name of update.classes) known.add(name)
      addRules(update.rules)
      measure()
    },
    setLayout(next) {
      document.documentElement.dataset.layout = next
    },
    measure,
  }
}
