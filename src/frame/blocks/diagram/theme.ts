// A card's colours as a Mermaid theme.
import { useSyncExternalStore } from 'react'

export const colour = (name: string): string => `var(--color-${name})`
export const tint = (name: string, share: number): string => `color-mix(in srgb, ${colour(name)} ${share}%, ${colour('page')})`
const series = (index: number): string => `chart-${(index % 8) + 1}`

const THEME: Record<string, string> = {
  background: colour('page'),
  primaryColor: tint('accent', 12),
  primaryBorderColor: colour('accent'),
  primaryTextColor: colour('label'),
  secondaryColor: tint('chart-3', 14),
  tertiaryColor: tint('label', 4),
  tertiaryBorderColor: colour('line-2'),
  lineColor: colour('faint'),
  sequenceNumberColor: colour('page'),
  gridColor: colour('line-2'),
  noteBkgColor: tint('warn', 14),
  noteBorderColor: colour('warn'),
  noteTextColor: colour('label'),
  rowOdd: colour('page'),
  rowEven: tint('label', 4),
  sectionBkgColor: tint('accent', 12),
  doneTaskBkgColor: tint('label', 12),
  doneTaskBorderColor: colour('faint'),
  activeTaskBkgColor: tint('accent', 30),
  critBkgColor: tint('danger', 25),
  critBorderColor: colour('danger'),
  altSectionBkgColor: colour('page'),
  sectionBkgColor2: tint('accent', 12),
  taskTextDarkColor: colour('label'),
  erMarkerFill: colour('page'),
  pieStrokeColor: colour('page'),
  pieOuterStrokeColor: colour('page'),
  pieSectionTextColor: colour('label'),
  ...Object.fromEntries(
    Array.from({ length: 12 }, (_, index) => [
      [`pie${index + 1}`, tint(series(index), 55)],
      [`cScale${index}`, tint(series(index), 28)],
      [`cScaleLabel${index}`, colour('label')],
      [`cScaleInv${index}`, colour(series(index))],
      [`git${index}`, tint(series(index), 45)],
      [`gitBranchLabel${index}`, colour('label')],
    ]).flat(),
  ),
}

/** Mermaid derives more colours from those that it is given, so it needs their values and not CSS variables. */
function resolveTheme(darkMode: boolean): Record<string, unknown> {
  const probe = document.head.appendChild(document.createElement('meta'))
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
  function resolve(value: string): string {
    for (const layer of [colour('page'), value]) {
      probe.style.color = layer
      pen.fillStyle = getComputedStyle(probe).color
      pen.fillRect(0, 0, 1, 1)
    }
    return `#${Array.from(pen.getImageData(0, 0, 1, 1).data.slice(0, 3), byte => byte.toString(16).padStart(2, '0')).join('')}`
  }
  const colours = Object.fromEntries(Object.entries(THEME).map(([name, value]) => [name, resolve(value)]))
  const plotColorPalette = Array.from({ length: 8 }, (_, index) => resolve(colour(series(index)))).join()
  probe.remove()
  const { fontFamily } = getComputedStyle(document.body)
  return { ...colours, xyChart: { plotColorPalette }, darkMode, fontFamily, fontSize: '14px' }
}

const resolved = new Map<boolean, Record<string, unknown>>()

/** Kept, because a diagram whose text streams is drawn many times. */
export function themeVariables(isDark: boolean): Record<string, unknown> {
  if (!resolved.has(isDark)) resolved.set(isDark, resolveTheme(isDark))
  return resolved.get(isDark)!
}

function onThemeChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener)
  observer.observe(document.documentElement, { attributeFilter: ['class'] })
  return () => observer.disconnect()
}

export const useIsDark = (): boolean =>
  useSyncExternalStore(onThemeChange, () => document.documentElement.classList.contains('dark'))
