// The styles that a picture of the frame needs. modern-screenshot draws a clone of the DOM, with computed styles written on it.

/** Set by SVG attributes or by script animations, where no style sheet names them. */
const ALWAYS = `width height opacity transform translate scale rotate filter clip-path background-color color fill fill-opacity
  stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stop-color flood-color font-size`.split(/\s+/)

/** The clone has each animated value as it is now. Played again, an animation would show its first frame. */
const STILL =
  '*, ::before, ::after { animation: none !important; transition: none !important; caret-color: transparent !important }'

const topRules = (): CSSRule[] => [...document.styleSheets, ...document.adoptedStyleSheets].flatMap(sheet => [...sheet.cssRules])

/**
 * The properties that the card sets anywhere. The library would leave out defaults by comparing with a blank iframe, which a
 * sandboxed frame cannot read, and there are some 400 properties to an element.
 */
export function usedProperties(): string[] {
  const names = new Set(ALWAYS)
  function visit(rule: CSSRule): void {
    if (rule instanceof CSSFontFaceRule) return
    // Variables come with the rules themselves, in `frameCss`.
    for (const name of (rule as Partial<CSSStyleRule>).style ?? []) if (!name.startsWith('--')) names.add(name)
    for (const inner of (rule as Partial<CSSGroupingRule>).cssRules ?? []) visit(inner)
  }
  topRules().forEach(visit)
  for (const element of document.querySelectorAll<HTMLElement>('[style]')) for (const name of element.style) names.add(name)
  return [...names]
}

/**
 * The frame's own rules, for what no computed style carries: the theme's variables, placeholders, list markers and the thumbs
 * of sliders. Fonts are left to the library, which embeds those that are in use.
 */
export const frameCss = (): string =>
  [...topRules().flatMap(rule => (rule instanceof CSSFontFaceRule ? [] : rule.cssText)), STILL].join('\n')
