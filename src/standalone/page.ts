// Cards in a page that is not dsh's: the theme that the host would have given, and a card with no chrome but its error.
import { FALLBACK_THEMES } from '../contract/fallbackThemes.ts'
import type { Position } from '../contract/source.ts'
import { createStore, type Store } from '../utils/store.ts'
import type { ThemeSnapshot } from '../contract/theme.ts'
import type { Card } from '../engine/cards/card.ts'
import { explainStatus } from '../engine/cards/storeWords.ts'
import { showNotices } from './notice.ts'

export function systemScheme(): Store<ThemeSnapshot['scheme']> {
  const dark = matchMedia('(prefers-color-scheme: dark)')
  const scheme = createStore<ThemeSnapshot['scheme']>(dark.matches ? 'dark' : 'light')
  dark.addEventListener('change', () => scheme.set(dark.matches ? 'dark' : 'light'))
  return scheme
}

/** Follows a colour scheme, and dresses the page in it. */
export function pageTheme(scheme = systemScheme()): Store<ThemeSnapshot> {
  const theme = createStore(FALLBACK_THEMES.light)
  function apply(): void {
    const next = FALLBACK_THEMES[scheme.get()]
    const { style } = document.documentElement
    for (const [name, value] of Object.entries(next.variables)) style.setProperty(name, value)
    Object.assign(style, {
      colorScheme: next.scheme,
      background: 'var(--dsw-alias-bg-base)',
      color: 'var(--dsw-alias-label-primary)',
      font: '14px/22px var(--dsw-font-family)',
    })
    theme.set(next)
  }
  scheme.subscribe(apply)
  apply()
  return theme
}

/**
 * Appends the card to `parent`. With layout `fill` it takes the parent's height. Returns the way to remove it,
 * which parks its frame.
 */
export function showCard(card: Card, parent: HTMLElement, locate = (position: Position): Position => position): () => void {
  const [stage, alert] = [document.createElement('div'), document.createElement('div')]
  alert.role = 'alert'
  alert.style.cssText = 'white-space:pre-wrap;overflow-wrap:anywhere;color:var(--dsw-alias-state-error-primary)'

  function draw(): void {
    const { height = 0, fault, unavailable } = card.view.get()
    const unsaved = explainStatus(card.stored.status.get(), document.documentElement.lang === 'zh' ? 'zh' : 'en')
    stage.style.height = card.layout.get() === 'fill' ? '100%' : `${height}px`
    const place = fault?.position && locate(fault.position)
    const at = place && `${place.file}:${place.line}:${place.column} `
    alert.textContent = unavailable ?? (fault ? (at ?? '') + fault.message : unsaved ? `${unsaved.title}\n${unsaved.text}` : '')
  }
  draw()
  parent.append(stage, alert)
  const stops = [card.view.subscribe(draw), card.layout.subscribe(draw), card.stored.status.subscribe(draw), card.attach(stage)]
  stops.push(showNotices(card, alert))
  return () => {
    for (const stop of stops) stop()
    stage.remove()
    alert.remove()
  }
}
